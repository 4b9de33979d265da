@import gclab.app.serve.pages.SignIn
@param String next
@param String news
<form class="panel dialog" method="post" action="${SignIn.PATH}" data-sign-in>
  <h1>Sign in</h1>
  <p class="problem warning" role="alert" hidden="${news.isEmpty()}">${news}</p>
  <p>This server needs its access token. Whoever started it has it: unless they chose their own, it is in the file <code>token</code>, whose place the server printed at its start.</p>
  <input type="hidden" name="next" value="${next}">
  <div class="fields">
    <label class="wide">Access token<input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
  </div>
</form>
