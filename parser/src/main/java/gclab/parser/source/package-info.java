/** Finds the text in folders, archives and compressed files. Not part of the library's API. */
@NullMarked
package gclab.parser.source;

import org.jspecify.annotations.NullMarked;
