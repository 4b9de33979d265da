package gclab.report.model;

import gclab.parser.event.Timeline;

/** Where a page puts the controls of its time charts, and the clock by which they tell time. */
public record TimeControls(Timeline timeline) implements Block {}
