import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** A Kafka broker in KRaft mode that compresses what Kafka's producer benchmark sends it. */
public class Broker {
  public static void main(String[] args) throws Exception {
    int port;
    int controllerPort;
    try (var one = new ServerSocket(0); var other = new ServerSocket(0)) {
      port = one.getLocalPort();
      controllerPort = other.getLocalPort();
    }
    Files.writeString(Path.of("server.properties"), """
        process.roles=broker,controller
        node.id=1
        listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
        controller.quorum.voters=1@127.0.0.1:%2$d
        controller.listener.names=CONTROLLER
        log.dirs=data
        num.partitions=8
        compression.type=lz4
        """.formatted(port, controllerPort));
    StorageTool.execute("format -t 4L6g3nShT-eMCtK--X86sw -c server.properties".split(" "), System.out);
    new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps("server.properties")), Time.SYSTEM).startup();
    String producer =
        "org.apache.kafka.tools.ProducerPerformance --topic events --num-records 120000 --record-size 1000"
            + " --throughput 15000 --producer-props bootstrap.servers=127.0.0.1:" + port;
    System.exit(Traffic.client(producer.split(" ")).waitFor());
  }
}
