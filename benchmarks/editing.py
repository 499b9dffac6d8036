"""The latency of running a cell: the first run, a later run, and a run after Stop."""

from statistics import median

from benchmarks.browser_session import build_course_site, measure_python_ready_ms, open_browser
from benchmarks.results import Result
from tests.support.static_host import StaticHost

# Run is pressed immediately after Stop, so the time includes the whole worker restart.
_TIME_RUNS = """
const done = arguments[0];
const cell = document.getElementById("count");
const waitUntil = (condition) => new Promise((resolve) => {
  if (condition()) return resolve();
  const observer = new MutationObserver(() => condition() && resolve(observer.disconnect()));
  observer.observe(document.body, {subtree: true, childList: true, attributes: true});
});
const pressButton = (name) => cell.querySelector(`[name=${name}]`).click();
const waitForRunEnd = () => waitUntil(() => cell.dataset.status !== "running");
function setCode(value) {
  Object.assign(cell.querySelector("textarea"), {value}).dispatchEvent(new Event("input"));
}
async function measureRun(code, beforeRun = async () => {}) {
  setCode(code);
  const startTime = performance.now();
  await beforeRun();
  pressButton("run");
  await waitForRunEnd();
  if (cell.dataset.status !== "idle") throw new Error(cell.textContent);
  return performance.now() - startTime;
}
(async () => {
  await waitUntil(() => cell.querySelector("textarea"));
  const times = {first: [await measureRun("print(1)")], later: [], stopped: []};
  for (let round = 0; round < 5; round++) {
    times.later.push(await measureRun("print(2)"));
    setCode("print('looping')\\nwhile True: pass");
    pressButton("run");
    await waitUntil(() => cell.querySelector("[data-output]").textContent.includes("looping"));
    times.stopped.push(await measureRun("print(3)", () => (pressButton("stop"), waitForRunEnd())));
  }
  done(times);
})();
"""


def run_benchmark() -> list[Result]:
    with StaticHost(build_course_site()) as host, open_browser() as driver:
        measure_python_ready_ms(driver, host.url + "manual/exercises/")
        times = {
            name: median(samples)
            for name, samples in driver.execute_async_script(_TIME_RUNS).items()
        }
    return [
        Result("A cell's first run, on loopback", times["first"], "ms"),
        Result("A later run", times["later"], "ms", goal=100),
        Result("From Stop to the end of the next run", times["stopped"], "ms", required=1500),
    ]
