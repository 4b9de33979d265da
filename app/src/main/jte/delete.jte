@param gclab.app.serve.pages.Row log
<form class="panel dialog" method="post" action="${log.address()}/delete">
  <h1>Delete ${log.name()}?</h1>
  <p class="note">${log.facts()} · <span class="when">${log.uploaded()}</span></p>
  <p>Its files are removed from the server for good, and links to its results stop working.</p>
  <p class="answers"><button class="primary danger">Delete</button> <a class="button" href="${log.address()}">Keep it</a></p>
</form>
