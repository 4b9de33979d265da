package gclab.report.pdf;

import com.openhtmltopdf.extend.FSObjectDrawer;
import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import com.openhtmltopdf.render.DefaultObjectDrawerFactory;
import com.openhtmltopdf.util.XRLog;
import gclab.report.html.Templates;
import gclab.report.model.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Lays out the page's markup for paper, with its charts as vectors. */
public final class PdfWriter {
  private static final String STYLE = Templates.resource(PdfWriter.class, "paper.css");

  static {
    // Its progress notes would land on standard error.
    XRLog.setLoggingEnabled(false);
  }

  private PdfWriter() {}

  public static void write(Document document, OutputStream out) throws IOException {
    List<Paper.Drawing> drawings = new ArrayList<>();
    String markup =
        Templates.render(
            "paper/report.jte", Map.of("document", document, "drawings", drawings, "style", STYLE));
    var drawers = new DefaultObjectDrawerFactory();
    drawers.registerDrawer("gclab/chart", drawer(drawings));
    var builder = new PdfRendererBuilder();
    Fonts.register(builder);
    builder
        .withHtmlContent(Fonts.spellOut(markup), null)
        .useObjectDrawerFactory(drawers)
        .withProducer("gclab")
        .toStream(CloseShieldOutputStream.wrap(out))
        .run();
  }

  private static FSObjectDrawer drawer(List<Paper.Drawing> drawings) {
    return (element, x, y, width, height, device, context, dotsPerPixel) -> {
      Paper.Drawing drawing = drawings.get(Integer.parseInt(element.getAttribute("data")));
      device.drawWithGraphics(
          (float) x,
          (float) y,
          drawing.width(),
          drawing.height(),
          graphics -> VectorPlot.draw(drawing, graphics));
      return Map.of();
    };
  }
}
