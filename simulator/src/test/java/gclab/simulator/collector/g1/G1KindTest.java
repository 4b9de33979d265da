package gclab.simulator.collector.g1;

import static org.assertj.core.api.Assertions.assertThat;

import gclab.simulator.Recordings;
import org.junit.jupiter.api.Test;

class G1KindTest {
  /** Kafka got over its one evacuation failure without a full collection. */
  @Test
  void aFailedPauseLeavesAsMuchRoomAsTheLogShows() {
    var replay = Recordings.model("applications/kafka/25-g1").fit().replay().figures();

    assertThat(replay.collections().full()).isZero();
  }
}
