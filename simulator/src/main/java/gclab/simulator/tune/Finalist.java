package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.simulator.Figures;
import gclab.simulator.Prediction;
import gclab.simulator.collector.CollectorKind;

/** A line predicted on the whole log; its cost compares across collectors and heaps. */
record Finalist(
    CollectorKind kind,
    long heapBytes,
    FlagLine line,
    Prediction prediction,
    boolean safe,
    double cost) {
  Figures figures() {
    return prediction.figures();
  }
}
