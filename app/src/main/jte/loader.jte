@param String key
@param String next
@param String script
<!doctype html>
<meta charset="utf-8">
<meta name="sign-in" data-key="${key}" data-next="${next}">
<noscript>These pages need JavaScript.</noscript>
$unsafe{script}
