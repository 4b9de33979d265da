@import gclab.report.model.*
@param Part part
@for(Section section : part.titledSections())<bookmark name="${section.title()}" href="#${part.idOf(section)}"></bookmark>@endfor
