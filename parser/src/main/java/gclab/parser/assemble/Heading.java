package gclab.parser.assemble;

import gclab.parser.event.Cause;
import gclab.parser.event.Collector;
import gclab.parser.event.Cycle.Scope;
import gclab.parser.event.PauseKind;
import gclab.parser.event.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a pause and the notes in its parentheses say.
 *
 * @param collector the only one that logs such a pause, if there is only one
 * @param scope the generation that a Shenandoah step names
 * @param oldestJdk with {@code newestJdk}, the releases that word it so
 */
public record Heading(
    PauseKind kind,
    String name,
    Cause cause,
    List<Trait> traits,
    @Nullable Collector collector,
    @Nullable Scope scope,
    int oldestJdk,
    int newestJdk) {}
