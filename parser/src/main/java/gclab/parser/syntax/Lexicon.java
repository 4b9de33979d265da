package gclab.parser.syntax;

import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;

/**
 * The token types of one grammar. Looking its literals up here spares the start-up cost of a
 * generated lexer, which would be greater than that of all parsing.
 */
final class Lexicon {
  private final Map<String, Integer> types = new HashMap<>();
  private final int[] characterTypes = new int[128];
  private final int firstNumberType;
  final int word;
  final int mark;

  /** The grammar declares its tokens as INT, DEC, DATE, HEX, WORD, MARK. */
  Lexicon(Vocabulary vocabulary, int intType) {
    firstNumberType = intType;
    word = intType + 4;
    mark = intType + 5;
    for (int type = Token.MIN_USER_TOKEN_TYPE; type <= vocabulary.getMaxTokenType(); type++) {
      String quoted = vocabulary.getLiteralName(type);
      if (quoted != null) {
        types.put(quoted.substring(1, quoted.length() - 1), type);
        if (quoted.length() == 3) {
          characterTypes[quoted.charAt(1)] = type;
        }
      }
    }
  }

  /** For one of {@link gclab.parser.scan.Shape}'s markers. */
  int numberType(char marker) {
    return firstNumberType + marker - 1;
  }

  /** Zero if the grammar has no such literal. */
  int typeOf(String text) {
    return types.getOrDefault(text, 0);
  }

  int typeOf(char c) {
    return c < characterTypes.length ? characterTypes[c] : 0;
  }
}
