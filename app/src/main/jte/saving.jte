<div class="saving">
  @template.progress()
  <p class="problem critical" role="alert" hidden></p>
</div>
