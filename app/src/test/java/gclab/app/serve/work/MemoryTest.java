package gclab.app.serve.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gclab.parser.LimitExceededException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void theCacheDropsTheLeastRecentlyUsedAndKeepsTheNewestWhateverItWeighs() {
    var cache = new LruCache<Integer, String>(10);
    cache.put(1, "one", 4);
    cache.put(2, "two", 4);
    assertThat(cache.get(1)).contains("one");
    cache.put(3, "three", 4);
    assertThat(cache.get(2)).isEmpty();
    assertThat(cache.get(1)).contains("one");
    cache.put(4, "four", 99);
    assertThat(cache.get(1)).isEmpty();
    assertThat(cache.get(4)).contains("four");
  }

  @Test
  void aJobIsRefusedOnlyIfItDoesNotFitAlone() {
    var heap = new SharedHeap();
    assertThat(heap.run(() -> "fits")).isEqualTo("fits");
    assertThat(runOutOfMemory(heap, 1)).isEqualTo(2);
    assertThatThrownBy(() -> runOutOfMemory(heap, 2))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("more memory");
  }

  private static int runOutOfMemory(SharedHeap heap, int times) {
    var tries = new AtomicInteger();
    return heap.run(
        () -> {
          if (tries.incrementAndGet() <= times) {
            throw new OutOfMemoryError();
          }
          return tries.get();
        });
  }
}
