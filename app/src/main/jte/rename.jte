@import gclab.app.serve.work.LogService
@param gclab.app.serve.pages.Row log
@param String back
<form class="panel dialog" method="post" action="${log.address()}/rename" data-post>
  <h1>Rename ${log.name()}</h1>
  <p class="note">${log.facts()} · <span class="when">uploaded ${log.uploaded()}</span></p>
  <input type="hidden" name="next" value="${back}">
  <div class="fields">
    <label class="wide">Name<input name="name" value="${log.name()}" maxlength="${LogService.LONGEST_NAME}" placeholder="that of its files" autocomplete="off" autofocus data-select></label>
  </div>
  <p class="problem critical" role="alert" hidden></p>
  <p class="answers"><button class="primary">Rename</button> <a class="button" href="${back}" data-return>Keep the name</a></p>
</form>
