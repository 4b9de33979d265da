@import gclab.report.html.Prose
@param String text
@for(Prose.Piece piece : Prose.of(text))@if(piece.flag())<span class="${piece.style()}">${piece.text()}</span>@else${piece.text()}@endif@endfor