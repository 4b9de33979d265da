package gclab.parser.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table with the logged text in one column.
 *
 * @param rowsAbove the header and any title
 * @param timeColumn negative if there is none
 */
record CsvExport(
    char delimiter,
    int rowsAbove,
    int columns,
    int textColumn,
    int timeColumn,
    List<Integer> writerColumns)
    implements Export {
  /** Stops a quote that is never closed from filling the heap. */
  private static final class RowLimit extends FilterReader {
    int characters;

    RowLimit(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (characters > LONGEST_ENTRY_CHARACTERS) {
        throw new IOException();
      }
      int count = super.read(buffer, offset, length);
      characters += count;
      return count;
    }
  }

  static CSVParser parse(Reader text, char delimiter) throws IOException {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreEmptyLines(false)
        .setTrailingData(true)
        .setLenientEof(true)
        .get()
        .parse(text);
  }

  @Override
  public Optional<String> read(InputStream content, Sink sink) throws IOException {
    var text = new RowLimit(new InputStreamReader(content, UTF_8));
    CSVParser parser = parse(text, delimiter);
    long number = 1;
    try {
      for (Iterator<CSVRecord> rows = parser.iterator(); rows.hasNext(); ) {
        CSVRecord row = rows.next();
        text.characters = 0;
        if (row.getRecordNumber() > rowsAbove && !sink.accept(entry(number, row.toList()))) {
          break;
        }
        number = parser.getCurrentLineNumber() + 1;
      }
      return Optional.empty();
    } catch (UncheckedIOException e) {
      return Optional.of(
          "the row at line %d is longer than the limit of %d MB; a quote may be missing"
              .formatted(number, LONGEST_ENTRY_CHARACTERS >> 20));
    }
  }

  private Entry entry(long number, List<String> cells) {
    // Where nothing is quoted, the text's own commas make more cells.
    int surplus = Math.max(0, cells.size() - columns);
    String text =
        cells.size() <= textColumn
            ? ""
            : String.join(
                String.valueOf(delimiter), cells.subList(textColumn, textColumn + surplus + 1));
    var writer = new StringJoiner(" ");
    for (int column : writerColumns) {
      String name = cell(cells, column, surplus);
      if (!name.isEmpty()) {
        writer.add(name);
      }
    }
    return new Entry(
        number,
        withoutFormulaGuard(text).getBytes(UTF_8),
        writer.toString(),
        cell(cells, timeColumn, surplus),
        Entry.Part.WHOLE,
        false);
  }

  private String cell(List<String> cells, int column, int surplus) {
    int index = column > textColumn ? column + surplus : column;
    return index >= 0 && index < cells.size() ? cells.get(index).strip() : "";
  }

  /** Exports keep spreadsheets from taking "- age 1: ..." for a formula. */
  private static String withoutFormulaGuard(String text) {
    return text.startsWith("'-") ? text.substring(1) : text;
  }
}
