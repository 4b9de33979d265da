package gclab.parser.syntax;

import gclab.parser.scan.Shape;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenFactory;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenFactory;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** Cuts a shape into words, numbers and marks, as far as a parser asks for them. */
final class ShapeTokens implements TokenSource {
  private static final int LONGEST_GLUED = 40;

  private final Lexicon lexicon;
  private final String shape;
  private final int space;
  private int at;
  private int slot;

  ShapeTokens(Lexicon lexicon, String shape, int from) {
    this.lexicon = lexicon;
    this.shape = shape;
    space = lexicon.typeOf(' ');
    for (; at < from; at++) {
      slot += Shape.takesSlot(shape.charAt(at)) ? 1 : 0;
    }
  }

  /** The slot of a number, or of the first number after another token. */
  static int slot(Token token) {
    return token.getCharPositionInLine();
  }

  @Override
  public Token nextToken() {
    int from = at;
    while (at < shape.length() && shape.charAt(at) == ' ') {
      at++;
    }
    if (at > from && space != 0) {
      return token(space, from);
    }
    from = at;
    if (at == shape.length()) {
      return token(Token.EOF, from);
    }
    char c = shape.charAt(at++);
    if (c <= Shape.HEX) {
      Token number = token(lexicon.numberType(c), from);
      slot += Shape.takesSlot(c) ? 1 : 0;
      return number;
    }
    return isLetter(c) ? word(from) : mark(c, from);
  }

  private Token mark(char c, int from) {
    int pair = c == '-' && at < shape.length() ? lexicon.typeOf(shape.substring(from, at + 1)) : 0;
    if (pair != 0) {
      at++;
      return token(pair, from);
    }
    int type = lexicon.typeOf(c);
    return token(type == 0 ? lexicon.mark : type, from);
  }

  private Token word(int from) {
    while (at < shape.length() && isLetter(shape.charAt(at))) {
      at++;
    }
    int type = lexicon.typeOf(shape.substring(from, at));
    // JDK 8 runs words together after a record's name, as in "[CMSbailing out".
    boolean mayBeGlued =
        type == 0
            && at - from < LONGEST_GLUED
            && (shape.startsWith("[", from - 1) || shape.startsWith("[Full ", from - 6));
    for (int split = from + 2; mayBeGlued && split < at - 1; split++) {
      int first = lexicon.typeOf(shape.substring(from, split));
      if (first != 0 && lexicon.typeOf(shape.substring(split, at)) != 0) {
        at = split;
        return token(first, from);
      }
    }
    return token(type == 0 ? lexicon.word : type, from);
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c > 127;
  }

  private Token token(int type, int from) {
    var token = new CommonToken(type);
    token.setStartIndex(from);
    token.setStopIndex(at - 1);
    token.setCharPositionInLine(slot);
    return token;
  }

  @Override
  public int getLine() {
    return 1;
  }

  @Override
  public int getCharPositionInLine() {
    return slot;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }

  @Override
  public String getSourceName() {
    return "shape";
  }

  @Override
  public void setTokenFactory(TokenFactory<?> factory) {}

  @Override
  public TokenFactory<?> getTokenFactory() {
    return CommonTokenFactory.DEFAULT;
  }
}
