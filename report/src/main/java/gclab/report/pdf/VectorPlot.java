package gclab.report.pdf;

import gclab.report.content.Chart;
import gclab.report.content.Points;
import gclab.report.content.Series;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Polygon;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.HashSet;
import java.util.Set;

/** Draws a chart's grid and series. It sets no text, so AWT loads no fonts. */
record VectorPlot(Paper.Drawing drawing, Graphics2D pen) {
  private static final Color GRID = new Color(0xE1E5EA);
  private static final int AREA_ALPHA = 40;
  private static final double BAR_WIDTH = 0.72;
  private static final Stroke DASHES =
      new BasicStroke(1.3f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 3}, 0);
  private static final Shape DOT = new Ellipse2D.Double(-1.6, -1.6, 3.2, 3.2);
  private static final Shape DIAMOND =
      new Polygon(new int[] {0, 3, 0, -3}, new int[] {-3, 0, 3, 0}, 4);

  void draw() {
    pen.setColor(GRID);
    for (Scale.Tick tick : drawing.y().ticks()) {
      line(0, y(tick.value()), drawing.width(), y(tick.value()), 0.6f);
    }
    if (drawing.chart().x().unit() != Chart.Unit.CATEGORY) {
      drawing
          .x()
          .ticks()
          .forEach(tick -> line(x(tick.value()), 0, x(tick.value()), drawing.height(), 0.6f));
    }
    for (Series series : drawing.chart().series()) {
      pen.setColor(new Color(series.colour().rgb()));
      switch (series.style()) {
        case LINE -> curve(series, stroke(1.1f));
        case DASHED -> curve(series, DASHES);
        case AREA -> curve(series, stroke(0.5f));
        case DOTS -> marks(series, DOT);
        case DIAMONDS -> marks(series, DIAMOND);
        case BARS -> bars(series.points());
      }
    }
  }

  /** One path for each stretch between gaps. An area is also shaded down to zero. */
  private void curve(Series series, Stroke stroke) {
    Points points = series.points();
    Color colour = pen.getColor();
    pen.setStroke(stroke);
    for (int from = 0, to = 0; from < points.size(); from = ++to) {
      var path = new Path2D.Double();
      path.moveTo(x(points.x(from)), y(points.y(from)));
      for (to++; to < points.size() && !Double.isNaN(points.y(to)); to++) {
        path.lineTo(x(points.x(to)), y(points.y(to)));
      }
      pen.draw(path);
      if (series.style() == Series.Style.AREA) {
        path.lineTo(x(points.x(to - 1)), y(0));
        path.lineTo(x(points.x(from)), y(0));
        pen.setColor(new Color(AREA_ALPHA << 24 | series.colour().rgb(), true));
        pen.fill(path);
        pen.setColor(colour);
      }
    }
  }

  private void marks(Series series, Shape mark) {
    Points points = series.points();
    boolean lasts = series.eventKind().isPresent() && drawing.chart().x().unit() == Chart.Unit.TIME;
    Set<Point> covered = new HashSet<>();
    for (int i = 0; i < points.size(); i++) {
      double x = x(points.x(i));
      double y = y(points.y(i));
      // A mark on top of another would only make the file larger.
      if (!Double.isNaN(y) && covered.add(new Point((int) x, (int) y))) {
        pen.fill(AffineTransform.getTranslateInstance(x, y).createTransformedShape(mark));
      }
      // An event that outlasts its mark is drawn on to its end.
      double end = x(points.x(i) + points.y(i) / 1000);
      if (lasts && end - x > 2) {
        line(x, y, end, y, 2);
      }
    }
  }

  private void bars(Points points) {
    double width = x(BAR_WIDTH) - x(0);
    for (int i = 0; i < points.size(); i++) {
      double top = y(points.y(i));
      pen.fill(new Rectangle2D.Double(x(points.x(i)) - width / 2, top, width, y(0) - top));
    }
  }

  private void line(double fromX, double fromY, double toX, double toY, float width) {
    pen.setStroke(stroke(width));
    pen.draw(new Line2D.Double(fromX, fromY, toX, toY));
  }

  private double x(double value) {
    return drawing.x().share(value) * drawing.width();
  }

  private double y(double value) {
    return (1 - drawing.y().share(value)) * drawing.height();
  }

  private static Stroke stroke(float width) {
    return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
  }
}
