package gclab.simulator.collector.g1;

import gclab.analysis.hotspot.JdkTrait;
import gclab.analysis.jvm.ResolvedJvm;
import gclab.simulator.workload.CostResiduals.PauseTime;
import gclab.simulator.workload.Survivors;

/**
 * What G1 expects of its next pause, from its past ones. Its pessimistic first guesses make young
 * generations start small.
 */
final class G1Predictor {
  private static final double[] COPY_MS_PER_MB_GUESS = {63, 31, 31, 16, 16, 10, 10, 9};
  private static final double[] REGION_MS_GUESS = {0.3, 0.2, 0.2, 0.15, 0.15, 0.12, 0.12, 0.1};
  private static final double BASE_MS_GUESS = 5;
  private static final double SURVIVAL_GUESS = 0.4;

  private final double regionMb;
  private final G1Average copyMsPerMb;
  private final G1Average baseMs;
  private final G1Average regionMs;
  private final G1Average survivorSurvival = new G1Average(SURVIVAL_GUESS, true);

  /** G1 keeps a rate for each position in eden; one for all predicts real runs as well. */
  private final G1Average edenSurvival;

  G1Predictor(ResolvedJvm jvm) {
    regionMb = jvm.regionMb();
    int index = Math.min(jvm.threads(), COPY_MS_PER_MB_GUESS.length) - 1;
    boolean guessesCount = jvm.has(JdkTrait.G1_GUESSES_COUNT_AS_SAMPLES);
    edenSurvival = new G1Average(SURVIVAL_GUESS, jvm.has(JdkTrait.G1_GUESSES_ALL_SURVIVAL));
    copyMsPerMb = new G1Average(COPY_MS_PER_MB_GUESS[index], guessesCount);
    baseMs = new G1Average(BASE_MS_GUESS, guessesCount);
    regionMs = new G1Average(REGION_MS_GUESS[index], guessesCount);
  }

  /** Learns what is alive in so many regions of eden and so much of survivors. */
  void observeYoung(Survivors young, int edenRegions, double survivorMb) {
    if (edenRegions > 0) {
      edenSurvival.add(young.eden().liveMb() / (edenRegions * regionMb));
    }
    if (survivorMb > 0) {
      survivorSurvival.add(young.liveMbFrom(1) / survivorMb);
    }
  }

  void observePause(PauseTime pause, double copiedMb) {
    baseMs.add(pause.baseMs());
    regionMs.add(0);
    if (copiedMb > 0) {
      copyMsPerMb.add(pause.copyMs() / copiedMb);
    }
  }

  double edenSurvivingMb(int regions) {
    return regions * regionMb * Math.min(1, edenSurvival.prediction);
  }

  double survivorsSurvivingMb(double survivorMb) {
    return survivorMb * Math.min(1, survivorSurvival.prediction);
  }

  double copyMs(double mb) {
    return mb * copyMsPerMb.prediction;
  }

  double pauseMs(int edenRegions, double survivorMb) {
    return baseMs.prediction
        + edenRegions * regionMs.prediction
        + copyMs(survivorsSurvivingMb(survivorMb) + edenSurvivingMb(edenRegions));
  }
}
