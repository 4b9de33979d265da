@param gclab.app.serve.pages.Row log
@param String back
<form class="panel dialog" method="post" action="${log.address()}/delete" data-post>
  <h1>Delete ${log.name()}?</h1>
  <p class="note">${log.facts()} · <span class="when">uploaded ${log.uploaded()}</span></p>
  <p>Its files are removed from the server for good, and links to its results stop working.</p>
  <input type="hidden" name="next" value="${back}">
  <p class="problem critical" role="alert" hidden></p>
  <p class="answers"><button class="primary danger">Delete</button> <a class="button" href="${back}" data-return autofocus>Keep it</a></p>
</form>
