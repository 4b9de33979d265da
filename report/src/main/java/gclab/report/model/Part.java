package gclab.report.model;

import java.util.List;
import java.util.Locale;

/**
 * A report's account of one thing, such as a run. Its time charts share one axis.
 *
 * @param caption one line that tells what it covers
 * @param gist what a page repeats beside the verdict, so that its first screen says what to do
 */
public record Part(
    String id,
    String label,
    String caption,
    Banner banner,
    List<Block> gist,
    List<Section> sections) {
  public Part(String id, String label, String caption, Banner banner, List<Section> sections) {
    this(id, label, caption, banner, List.of(), sections);
  }

  public Part withCaption(String newCaption) {
    return new Part(id, label, newCaption, banner, gist, sections);
  }

  public Part withSections(List<Section> newSections) {
    return new Part(id, label, caption, banner, gist, newSections);
  }

  /** A section's id within the document. */
  public String idOf(Section section) {
    return id + "-" + section.title().toLowerCase(Locale.ROOT).replace(' ', '-');
  }

  /** The sections that belong in a table of contents. */
  public List<Section> titledSections() {
    return sections.stream().filter(section -> !section.title().isEmpty()).toList();
  }
}
