@import gclab.app.ask.*
@import java.util.List
@param FlagQuestion question
@param String error
<h1 class="log-name">Check flags</h1>
<form class="panel question" method="post" action="/flags" autocomplete="off" data-draft="flags" data-review>
  <p class="muted">Says what each flag does and whether the JVM starts, and carries the line to another JDK. Paste flags, a whole <code>java</code> command or part of a start script. The server keeps none of it.</p>
  <div class="fields">
    <label class="whole">Flags<textarea name="${Field.FLAGS.key()}" rows="4" placeholder="e.g. -Xmx4g -XX:+UseConcMarkSweepGC" autocapitalize="off" spellcheck="false" autofocus>${question.flags()}</textarea></label>
    @for(Field field : List.of(Field.FROM_JDK, Field.JDK))
      !{Control control = field.control().orElseThrow();}
      <label>${control.label()}<input name="${field.key()}" value="${question.values().textOrEmpty(field)}" placeholder="${control.hint()}"></label>
    @endfor
    <button class="primary">Check</button>
  </div>
  <p class="problem critical" role="alert" hidden="${error.isEmpty()}">${error}</p>
  <div class="log-bar" data-body hidden>
    <div class="actions"><span class="muted">Download</span> @template.formats(address = format -> gclab.app.serve.api.Api.FLAGS + "." + format.suffix())</div>
  </div>
  @template.saving()
</form>
