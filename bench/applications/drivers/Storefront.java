import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.server.WebSession;

/** A Spring Boot service on Netty: Thymeleaf pages with a session each, and a JSON API. */
@SpringBootConfiguration
@EnableAutoConfiguration
@Controller
public class Storefront {
  public record Product(int id, String name, double price, String description) {}

  private final List<Product> catalog =
      IntStream.range(0, 50_000)
          .mapToObj(id -> new Product(id, "Product " + id, id % 997 / 4.0, ("Fits model " + id + ". ").repeat(20)))
          .toList();

  @GetMapping("/page/{first}")
  String page(@PathVariable("first") int first, Model model, WebSession session) {
    List<Product> products = catalog.subList(first, first + 30);
    session.getAttributes().put("seen", products.toString());
    model.addAttribute("products", products);
    return "page";
  }

  @GetMapping("/api/{first}")
  @ResponseBody
  List<Product> api(@PathVariable("first") int first) {
    return catalog.subList(first, first + 400);
  }

  public static void main(String[] args) throws Exception {
    Files.writeString(Path.of("page.html"), """
        <table><tr th:each="p : ${products}"><td th:text="${p.name}"/><td th:text="${p.description}"/>
        <td th:text="${#numbers.formatDecimal(p.price, 1, 2)}"/></tr></table>
        """);
    var context = SpringApplication.run(
        Storefront.class, "--server.port=0", "--server.address=127.0.0.1", "--spring.thymeleaf.prefix=file:./");
    String port = context.getEnvironment().getProperty("local.server.port");
    System.exit(Traffic.client("Storefront$Client", port).waitFor());
  }

  public static class Client {
    public static void main(String[] args) throws Exception {
      Random random = new Random(1);
      Traffic.atRate(300, 7, number -> {
        String path = (number % 3 == 0 ? "/page/" : "/api/") + random.nextInt(49_000);
        try (var in = URI.create("http://127.0.0.1:" + args[0] + path).toURL().openStream()) {
          in.readAllBytes();
        }
      });
    }
  }
}
