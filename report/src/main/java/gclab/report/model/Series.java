package gclab.report.model;

import java.util.Locale;

/** One named set of points in a chart. */
public record Series(String name, Style style, Colour colour, Points points) {
  /** How points are drawn. */
  public enum Style {
    LINE,
    DASHED,
    /** A thin line, shaded down to zero. */
    AREA,
    DOTS,
    /** Larger than dots and of another shape, for the few points that must stand out. */
    DIAMONDS,
    BARS;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Okabe and Ito's colours, which stay apart under each common colour blindness. */
  public enum Colour {
    BLUE(0x0072B2),
    SKY(0x56B4E9),
    GREEN(0x009E73),
    ORANGE(0xE69F00),
    RED(0xD55E00),
    PURPLE(0xCC79A7),
    GREY(0x8A94A0),
    INK(0x1B2430);

    private final int rgb;

    Colour(int rgb) {
      this.rgb = rgb;
    }

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String css() {
      return String.format("#%06x", rgb);
    }

    /** On a light background. */
    public int rgb() {
      return rgb;
    }
  }
}
