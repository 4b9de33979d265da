import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.node.*;
import java.io.*;
import java.util.*;

/**
 * A JSON service: a fixed catalogue, short-lived requests, and sessions that outlive a few young
 * collections.
 */
public class Sessions implements Runnable {
  public void run() {
    Random random = new Random(2);
    ObjectMapper json = new ObjectMapper();
    try {
      byte[][] requests = new byte[500][];
      for (int i = 0; i < requests.length; i++) {
        ObjectNode request = json.createObjectNode().put("user", Run.words(random, 2));
        ArrayNode items = request.putArray("items");
        for (int n = 2 + random.nextInt(12); n > 0; n--) {
          items.addObject().put("sku", random.nextInt()).put("name", Run.words(random, 4));
        }
        requests[i] = json.writeValueAsBytes(request);
      }
      List<JsonNode> catalogue = new ArrayList<>();
      for (int i = 0; i < 18_000; i++) catalogue.add(json.readTree(requests[i % requests.length]));
      JsonNode[] sessions = new JsonNode[3_000];
      for (int i = 0; i < 1_600_000; i++) {
        JsonNode request = json.readTree(requests[random.nextInt(requests.length)]);
        if (i % 20 == 0) sessions[random.nextInt(sessions.length)] = request;
        Run.sink = json.writeValueAsString(request);
        served(i, request);
      }
      Run.sink = Arrays.asList(catalogue, sessions);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void served(int number, JsonNode request) {}
}
