import com.hazelcast.config.Config;
import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.IndexConfig;
import com.hazelcast.config.IndexType;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastJsonValue;
import com.hazelcast.map.IMap;
import com.hazelcast.query.Predicates;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** One Hazelcast member with an indexed map of JSON documents, under reads, writes and queries. */
public class Grid {
  private static final int KEYS = 40_000;
  private static final Random RANDOM = new Random(1);

  public static void main(String[] args) throws Exception {
    Config config = new Config().setProperty("hazelcast.phone.home.enabled", "false");
    config.setProperty("hazelcast.socket.bind.any", "false");
    var network = config.getNetworkConfig().setPort(0);
    network.getInterfaces().setEnabled(true).addInterface("127.0.0.1");
    network.getJoin().getAutoDetectionConfig().setEnabled(false);
    network.getJoin().getMulticastConfig().setEnabled(false);
    config.getMapConfig("carts").setInMemoryFormat(InMemoryFormat.BINARY)
        .addIndexConfig(new IndexConfig(IndexType.HASH, "shop"));
    IMap<Integer, HazelcastJsonValue> carts = Hazelcast.newHazelcastInstance(config).getMap("carts");
    for (int first = 0; first < KEYS; first += 2000) {
      Map<Integer, HazelcastJsonValue> batch = new HashMap<>();
      for (int key = first; key < first + 2000; key++) {
        batch.put(key, cart());
      }
      carts.putAll(batch);
    }
    Traffic.atRate(4000, 8, number -> {
      switch (number % 4) {
        case 0 -> carts.values(Predicates.equal("shop", RANDOM.nextInt(1000))).forEach(Object::toString);
        case 1 -> carts.get(RANDOM.nextInt(KEYS));
        default -> carts.set(RANDOM.nextInt(KEYS), cart());
      }
    });
    System.exit(0);
  }

  private static HazelcastJsonValue cart() {
    String note = "x".repeat(500 + RANDOM.nextInt(4000));
    return new HazelcastJsonValue("{\"shop\":" + RANDOM.nextInt(1000) + ",\"note\":\"" + note + "\"}");
  }
}
