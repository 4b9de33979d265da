@import gclab.app.ask.*
@import gclab.app.serve.pages.Form
@import gclab.app.serve.work.Question
@import java.util.List
@param Form form
!{List<String> scenarios = form.scenarios(); Control control = Field.FLAGS.control().orElseThrow();}
<div class="scenarios" data-most="${Question.MAX_SCENARIOS}">
  @for(int i = 0; i < scenarios.size(); i++)
    @template.flags(label = control.label() + " " + (i + 1), name = Field.FLAGS.key(), value = scenarios.get(i), hint = control.hint())
  @endfor
</div>
<p><button type="button" data-add>Add a scenario</button></p>
