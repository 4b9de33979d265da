@param String title
@param String message
@param String link
<div class="panel dialog">
  <h1>${title}</h1>
  <p class="lines">${message}</p>
  <p class="answers">
    @if(!link.isEmpty())<a class="button primary" href="${link}">Open it</a>@endif
    <a class="button" href="/">All logs</a>
  </p>
</div>
