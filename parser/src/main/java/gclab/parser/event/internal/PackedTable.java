package gclab.parser.event.internal;

import gclab.parser.event.SourceRef;
import gclab.parser.event.SpaceChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Immutable rows of numbers, packed by column. A gigabyte of log holds millions of events, which as
 * objects would take a gigabyte of heap; here a pause takes a few dozen bytes.
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are never compared.
record PackedTable(PackedColumn[][] chunks, Object[] symbols, int rows) {
  /** Marks an empty cell. */
  static final long ABSENT = Long.MIN_VALUE;

  private static final int CHUNK_BITS = 10;
  private static final int CHUNK_ROWS = 1 << CHUNK_BITS;

  long get(int row, int column) {
    return chunks[row >>> CHUNK_BITS][column].get(row & (CHUNK_ROWS - 1));
  }

  OptionalLong optionalLong(int row, int column) {
    long value = get(row, column);
    return value == ABSENT ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** Reads before, after and capacity from three columns. */
  Optional<SpaceChange> change(int row, int column) {
    long before = get(row, column);
    return before == ABSENT
        ? Optional.empty()
        : Optional.of(new SpaceChange(before, get(row, column + 1), optionalLong(row, column + 2)));
  }

  /** The same rows with {@code delta} added to a column that has no empty cell. */
  PackedTable plus(int column, long delta) {
    var moved = new PackedColumn[chunks.length][];
    for (int i = 0; i < chunks.length; i++) {
      moved[i] = chunks[i].clone();
      PackedColumn old = chunks[i][column];
      moved[i][column] = new PackedColumn(old.base() + delta, old.shift(), old.bits(), old.words());
    }
    return new PackedTable(moved, symbols, rows);
  }

  /** The value whose {@link Builder#symbol} is in the cell. */
  <T> T symbol(int row, int column, Class<T> type) {
    return type.cast(symbols[(int) get(row, column)]);
  }

  /** Reads the cells of one row from left to right. */
  final class Cursor {
    private final int row;
    private int column;

    Cursor(int row) {
      this.row = row;
    }

    long next() {
      return get(row, column++);
    }

    OptionalLong optional() {
      return optionalLong(row, column++);
    }

    <T> T symbol(Class<T> type) {
      return PackedTable.this.symbol(row, column++, type);
    }

    Optional<SpaceChange> change() {
      column += 3;
      return PackedTable.this.change(row, column - 3);
    }

    SourceRef source() {
      String file = symbol(String.class);
      long line = next();
      return new SourceRef(file, line, line + next());
    }
  }

  static final class Builder {
    private final int columns;
    private final List<PackedColumn[]> chunks = new ArrayList<>();
    private final List<Object> symbols = new ArrayList<>();
    private final Map<Object, Integer> symbolIds = new HashMap<>();
    private long[] open;
    private int openCells;

    Builder(int columns) {
      this.columns = columns;
      open = new long[columns];
    }

    int rows() {
      return chunks.size() * CHUNK_ROWS + openCells / columns;
    }

    /** Dictionary encoding: a number for a value that repeats, such as a cause or a file name. */
    long symbol(Object value) {
      Integer id = symbolIds.get(value);
      if (id == null) {
        id = symbols.size();
        symbols.add(value);
        symbolIds.put(value, id);
      }
      return id;
    }

    /** Appends cells, which are a row or a part of one. */
    void add(long... cells) {
      if (openCells == open.length) {
        open = Arrays.copyOf(open, open.length * 2);
      }
      System.arraycopy(cells, 0, open, openCells, cells.length);
      openCells += cells.length;
      if (openCells == CHUNK_ROWS * columns) {
        chunks.add(packOpenRows());
        openCells = 0;
      }
    }

    PackedTable build() {
      var all = chunks.toArray(new PackedColumn[chunks.size() + 1][]);
      all[chunks.size()] = packOpenRows();
      return new PackedTable(all, symbols.toArray(), rows());
    }

    private PackedColumn[] packOpenRows() {
      var chunk = new PackedColumn[columns];
      Arrays.setAll(chunk, column -> PackedColumn.pack(open, column, columns, openCells / columns));
      return chunk;
    }
  }
}
