@import gclab.app.serve.pages.*
@import gclab.parser.Units
@import java.util.List
@param List<Row> logs
@param long uploadBytes
@param long freeBytes
<form class="drop" method="post" action="/" enctype="multipart/form-data" data-upload data-room="${Math.min(uploadBytes, freeBytes)}">
  <h1>Drop a GC log here</h1>
  <p class="muted">One file, a rotated set, a folder or an archive, up to ${Units.size((double) uploadBytes)}. JDK 8 to 25, any collector.</p>
  <p class="choose">
    <label class="button primary needs-script" for="files">Choose files</label>
    <input id="files" type="file" name="file" multiple required aria-label="GC log files">
    <button>Upload</button>
  </p>
  <div class="sending" hidden>
    <progress max="1" aria-label="Upload"></progress>
    <p><span role="status"></span> <button type="button" class="quiet">Cancel</button></p>
  </div>
  <p class="problem critical" role="alert" hidden></p>
</form>
<form class="samples" method="post">
  <span class="muted">Or try a sample:</span>
  @for(Sample sample : Sample.values())<button formaction="${sample.address()}">${sample.label()}</button>@endfor
</form>
<section id="logs">
  <div class="heading">
    <h2>Stored logs</h2>
    <span class="muted">${Units.size((double) freeBytes)} left under the limit</span>
  </div>
  @if(logs.isEmpty())
    <p class="panel muted">None yet. What you upload stays on this server until you delete it.</p>
  @else
    <ul class="panel logs">
      @for(Row log : logs)
        <li>
          <span class="badge ${log.banner().tone().id()}">${log.banner().word()}</span>
          <div>
            <a class="name" href="${log.address()}">${log.name()}</a>
            <p>${log.banner().sentence()}</p>
            <p class="note">${log.facts()} · <span class="when">${log.uploaded()}</span></p>
          </div>
          <a class="button quiet" href="${log.address()}/delete" aria-label="Delete ${log.name()}">Delete</a>
        </li>
      @endfor
    </ul>
  @endif
</section>
@if(logs.size() > 1)
  <section id="compare">
    <h2>Did a change help?</h2>
    <form class="panel fields" action="/compare" data-busy="Comparing">
      @template.choice(label = "Before", name = "before", logs = logs, chosen = logs.get(1).id())
      @template.choice(label = "After", name = "after", logs = logs, chosen = logs.get(0).id())
      <button class="primary">Compare</button>
    </form>
  </section>
@endif
