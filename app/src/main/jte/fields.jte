<%-- A question's fields, as its kind lists them. --%>
@import gclab.app.ask.*
@import gclab.app.serve.pages.*
@param Form form
@for(Field field : form.fields())
  !{Control control = field.control().orElseThrow(); boolean repeats = field.type() == Field.Type.TEXTS;}
  @for(String value : form.values(field))
    @if(control.style() == Control.Style.FLAGS)
      @template.flags(label = form.label(field), name = field.key(), value = value, hint = control.hint())
    @elseif(control.style() == Control.Style.LINE)
      <label>${form.label(field)}<input name="${field.key()}" value="${value}" placeholder="${control.hint()}" autocomplete="off" spellcheck="false"></label>
    @elseif(control.style() == Control.Style.CHOICE)
      <label>${form.label(field)}
        <select name="${field.key()}">
          @for(Control.Option option : control.options())<option value="${option.value()}" selected="${option.value().equalsIgnoreCase(value)}">${option.label()}</option>@endfor
        </select>
      </label>
    @else
      <label class="${repeats ? "wide" : "whole"}">${form.label(field)}
        <select name="${field.key()}" required="${!repeats}">
          @if(repeats || value.isEmpty())<option value="">${repeats ? "None" : "Choose a log"}</option>@endif
          @if(!value.isEmpty() && form.choices().stream().noneMatch(log -> log.id().equals(value)))<option value="${value}" selected>A deleted log</option>@endif
          @for(Row log : form.choices())<option value="${log.id()}" selected="${log.id().equals(value)}">${log.choice()}</option>@endfor
        </select>
      </label>
    @endif
  @endfor
@endfor
