@import gclab.app.serve.pages.SignIn
<nav aria-label="Site">
  <a href="/">All logs</a>
  <a href="/flags">Check flags</a>
  <form class="sign-out" method="post" action="${SignIn.OUT}" data-post><button class="quiet">Sign out</button></form>
</nav>
