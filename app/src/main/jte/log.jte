@import gclab.app.serve.pages.*
@import gclab.app.serve.work.*
@import gclab.report.Format
@import java.util.List
@param Form form
<div class="log-head">
  <p class="log-name">${form.log().name()}</p>
  <p class="note">${form.log().facts()}</p>
  <a class="button quiet" href="${form.log().address()}/delete">Delete</a>
</div>
<div class="log-bar">
  <nav aria-label="This log">
    @for(Kind kind : Kind.values())<a href="${form.tab(kind)}" aria-current="${kind == form.kind() ? "page" : null}">${Form.title(kind)}</a>@endfor
  </nav>
  <div class="actions">
    <span class="muted">Download</span>
    @if(form.hasResult())
      @for(Format format : List.of(Format.PDF, Format.HTML, Format.JSON, Format.CSV, Format.TEXT))<a href="${form.download(format)}">${format == Format.TEXT ? "Text" : format.name()}</a>@endfor
    @endif
    <a href="/api${form.log().address()}/original">Original</a>
  </div>
</div>
<form class="panel question" method="post" action="${form.action()}" data-jdk="${form.jdk()}" data-busy="${form.kind() == Kind.TUNE ? "Searching" : "Working"}">
  @if(form.kind() == Kind.REPORT)
    <div class="fields">
      @template.scope(form = form)
      @template.input(form = form, field = Field.MAX_PAUSE, label = "Longest acceptable pause", hint = "e.g. 100ms")
      <button>Apply</button>
    </div>
  @elseif(form.kind() == Kind.WHATIF)
    @template.whatIf(form = form)
  @elseif(form.kind() == Kind.TUNE)
    @template.tune(form = form)
  @else
    <p class="muted">Takes this log as the one from before a change, and shows whether the change helped.
      @if(form.hasResult())<a href="${form.swapped()}">Swap before and after</a>@endif</p>
    <div class="fields">
      @template.choice(label = "After the change", name = Field.AFTER.key(), logs = form.choices(), chosen = form.value(Field.AFTER))
      @template.scope(form = form)
      <button class="primary">Compare</button>
    </div>
  @endif
  @if(form.error().isPresent())<p class="problem critical" role="alert">${form.error().get()}</p>@endif
</form>
