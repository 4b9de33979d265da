@import gclab.app.serve.pages.Form
@import gclab.app.serve.work.*
@import java.util.List
@param Form form
!{List<String> scenarios = form.scenarios();}
<p class="muted">Each scenario adds its flags to the logged JVM's, the last winning. <code>jdk=21</code> changes the release and <code>cpus=4</code> the machine.</p>
<div class="scenarios" data-most="${Question.MAX_SCENARIOS}">
  @for(int i = 0; i < scenarios.size(); i++)
    @template.flags(label = "Scenario " + (i + 1), name = Field.FLAGS.key(), value = scenarios.get(i), hint = i == 0 ? "e.g. -Xmx4g" : "e.g. jdk=21 -XX:+UseParallelGC")
  @endfor
</div>
<p class="needs-script"><button type="button" data-add>Add a scenario</button></p>
<div class="fields">
  @template.scope(form = form)
  @template.input(form = form, field = Field.LOAD, label = "Load, times the logged", hint = "1")
  <button class="primary">Predict</button>
</div>
