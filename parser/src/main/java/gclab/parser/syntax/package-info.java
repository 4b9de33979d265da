/** The grammars, which turn each new shape of line into a plan. Internal to the parser. */
@NullMarked
package gclab.parser.syntax;

import org.jspecify.annotations.NullMarked;
