@param String link
<div class="panel dialog">
  <h1>Download</h1>
  @template.saving()
  <p class="answers"><a class="button" href="${link}" data-save-at-once>Download again</a> <a class="button" href="/">All logs</a></p>
</div>
