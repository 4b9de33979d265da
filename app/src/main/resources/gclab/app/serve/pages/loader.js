// A navigation carries only the cookie, which opens nothing without this origin's key. See Access.java.
{
  const { key, next } = document.querySelector("meta[name=sign-in]").dataset;
  if (key) {
    localStorage.signInKey = key;
    location.replace(next);
  } else {
    // Synchronous, so that the page is parsed as part of this one: Back, scrolling, fragments and focus then work as ever.
    const request = new XMLHttpRequest();
    request.open("GET", location.href, false);
    request.setRequestHeader("Accept", "text/html");
    request.setRequestHeader("X-Gclab-Key", localStorage.signInKey ?? "none");
    request.send();
    if (request.getResponseHeader("Content-Type").includes("json")) location.replace(JSON.parse(request.responseText).address);
    else document.write(request.responseText);
  }
}
