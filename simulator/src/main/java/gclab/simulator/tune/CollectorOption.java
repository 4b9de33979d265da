package gclab.simulator.tune;

import gclab.analysis.flags.FlagLine;
import gclab.parser.event.Collector;
import gclab.simulator.Figures;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The best line that was found for one collector, whether or not it is recommended.
 *
 * @param runTime as a factor of today's; empty without a clock
 * @param objection why it is not recommended
 */
public record CollectorOption(
    Collector collector,
    FlagLine flags,
    long heapBytes,
    long memoryLimitBytes,
    Figures figures,
    OptionalDouble runTime,
    Optional<Breach> objection) {}
