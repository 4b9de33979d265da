package gclab.app.serve.work;

import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The values that were last used, up to a total weight. The newest stays whatever it weighs, and
 * all give way when the heap runs short.
 */
public final class LruCache<K, V> {
  private record Entry<V>(SoftReference<V> value, long weight) {}

  private final long maxWeight;
  private final Map<K, Entry<V>> entries = new LinkedHashMap<>(16, 0.75f, true);

  public LruCache(long maxWeight) {
    this.maxWeight = maxWeight;
  }

  public synchronized Optional<V> get(K key) {
    return Optional.ofNullable(entries.get(key)).map(entry -> entry.value().get());
  }

  public synchronized void put(K key, V value, long weight) {
    entries.put(key, new Entry<>(new SoftReference<>(value), weight));
    long total = entries.values().stream().mapToLong(Entry::weight).sum();
    for (Iterator<Entry<V>> oldest = entries.values().iterator();
        total > maxWeight && entries.size() > 1;
        oldest.remove()) {
      total -= oldest.next().weight();
    }
  }

  synchronized void remove(K key) {
    entries.remove(key);
  }

  synchronized boolean hasAny(Predicate<K> test) {
    return entries.entrySet().stream()
        .anyMatch(entry -> test.test(entry.getKey()) && entry.getValue().value().get() != null);
  }

  synchronized void removeIf(Predicate<K> test) {
    entries.keySet().removeIf(test);
  }
}
