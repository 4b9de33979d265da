package gclab.report.data;

import gclab.analysis.code.Culprit;
import gclab.analysis.code.internal.Culprits;
import gclab.analysis.stats.internal.HostUse;
import gclab.parser.event.Run;
import java.util.List;

/** The JSON of what a Flight Recorder file adds to a run. */
record CodeJson(Run run, Json json) {
  void write() {
    json.object("code", run.flightData(), data -> code());
    json.put("host", run.flightData().map(data -> HostUse.of(run)));
  }

  private void code() {
    culprits("allocators", Culprits.allocators(run), "bytes");
    json.objects(
        "classes",
        Culprits.allocatedClasses(run),
        c -> json.put("class", c.objectClass()).put("share", c.share()).put("bytes", c.bytes()));
    culprits("survivors", Culprits.survivors(run), "samples");
    culprits("humongous", Culprits.humongousAllocators(run), "bytes");
    culprits("systemGc", Culprits.callersOfSystemGc(run), "calls");
  }

  private void culprits(String name, List<Culprit> culprits, String weight) {
    json.objects(name, culprits, one -> culprit(one, json).put(weight, one.weight()));
  }

  static Json culprit(Culprit culprit, Json json) {
    return json.put("method", culprit.method().isEmpty() ? null : culprit.method())
        .put("class", culprit.objectClass().isEmpty() ? null : culprit.objectClass())
        .put("share", culprit.share())
        .put("stack", culprit.stack())
        .put("pathToRoot", culprit.pathToRoot());
  }
}
