@import gclab.report.Format
@import java.util.List
@param java.util.function.Function<Format, String> address
@for(Format format : List.of(Format.PDF, Format.HTML, Format.JSON, Format.CSV, Format.TEXT, Format.MARKDOWN))<a href="${address.apply(format)}" data-result>${format == Format.TEXT ? "Text" : format == Format.MARKDOWN ? "Markdown" : format.name()}</a>@endfor
