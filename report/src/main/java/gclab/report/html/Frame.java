package gclab.report.html;

/**
 * What a web server puts around a report. Each piece is HTML that is inserted as it is, so its
 * maker must have escaped it.
 *
 * @param head such as links to the server's own style sheet and script
 * @param navigation goes in the masthead, after the name
 * @param above goes before the report, and {@code below} after it
 */
public record Frame(String head, String navigation, String above, String below) {}
