/** Reads HotSpot GC logs. Start at {@link gclab.parser.GcLogReader}. */
@NullMarked
package gclab.parser;

import org.jspecify.annotations.NullMarked;
