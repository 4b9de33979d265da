@import gclab.app.serve.pages.Form
@import gclab.app.serve.work.Field
@param Form form
@param Field field
@param String label
@param String hint
<label>${label}<input name="${field.key()}" value="${form.value(field)}" placeholder="${hint}" autocomplete="off" spellcheck="false"></label>
