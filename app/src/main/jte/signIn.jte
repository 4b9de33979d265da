@import gclab.app.serve.pages.SignIn
@param String next
@param boolean wrong
<form class="panel dialog" method="post" action="${SignIn.PATH}">
  <h1>Sign in</h1>
  <p>This server needs its access token. Whoever started it has it.</p>
  <input type="hidden" name="next" value="${next}">
  <div class="fields">
    <label class="wide">Access token<input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
  </div>
  @if(wrong)<p class="problem critical" role="alert">That is not the token. A generated one changes whenever the server starts.</p>@endif
</form>
