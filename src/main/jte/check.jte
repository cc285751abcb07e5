@import dev.windrow.check.Problem
@import dev.windrow.check.Unreadable
@import dev.windrow.report.CheckPage
@import dev.windrow.report.CheckText
@param CheckPage page
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Windrow check</title>
  <style>
    :root { color-scheme: light dark; --line: #8884; --soft: #8881; --muted: #777; --yes: #2b7bba; --no: #c98a2b; }
    body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
    h2 { margin-top: 2.5rem; }
    a { color: inherit; }
    p { margin: .3rem 0; }
    .muted { color: var(--muted); }
    .chart { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) minmax(0, 3fr); gap: .25rem .8rem; align-items: center; margin-top: 1rem; font-size: 13px; }
    .chart a { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; direction: rtl; }
    .bar, .key { height: .9rem; min-width: 3px; border-radius: 2px; }
    .key { display: inline-block; width: .9rem; vertical-align: -.1rem; }
    .incremental { background: var(--yes); }
    .full { background: repeating-linear-gradient(135deg, var(--no) 0 4px, #c98a2b66 4px 7px); }
    article { border-top: 1px solid var(--line); padding: .8rem 0; overflow-wrap: anywhere; }
    article:target { background: var(--soft); }
    pre { background: var(--soft); padding: .5rem .7rem; margin: .4rem 0; overflow-x: auto; font-size: 13px; }
    pre span { display: block; min-height: 1.5em; }
    .added { background: #2ea04333; }
    .removed { background: #f8514933; }
  </style>
</head>
<body>
<h1>Windrow check <span class="muted">for ${page.dialect().toString()}</span></h1>
@for(String line : CheckText.summary(page.result()))
  <p>${line}</p>
@endfor

@if(!page.rescans().isEmpty())
  <h2>Rescans</h2>
  <p class="muted">Days that each run reads again. A window with no start is drawn as one year.</p>
  <p>
    <span class="key incremental"></span> <code>windrow run</code> makes it incremental &emsp;
    <span class="key full"></span> runs as written
  </p>
  <div class="chart">
    @for(CheckPage.Bar bar : page.rescans())
      <a href="#finding-${bar.number()}"><bdi>${bar.problem().location().toString()}</bdi></a>
      <div><div class="bar ${bar.isIncremental() ? "incremental" : "full"}" style="width: ${bar.percent()}%"></div></div>
      <span>${bar.detail("window")}</span>
    @endfor
  </div>
@endif

@if(!page.result().problems().isEmpty())
  <h2>Findings, the largest first</h2>
@endif
@for(int number = 0; number < page.result().problems().size(); number++)
  !{Problem problem = page.result().problems().get(number);}
  <article id="finding-${number}">
    <p><strong>${problem.rule()}</strong> <span class="muted">${problem.location().toString()}</span></p>
    <p>${problem.message()}</p>
    @if(problem.fix().isPresent())
      <pre>@for(String line : CheckPage.diff(problem))<span class="${CheckPage.style(line)}">${line}</span>@endfor</pre>
    @else
      <pre>${String.join("\n", CheckText.excerpt(problem))}</pre>
    @endif
    <p class="muted">${CheckText.remedy(problem).orElse("")}</p>
  </article>
@endfor

@if(!page.result().unreadable().isEmpty())
  <h2>Not checked</h2>
  <ul>
    @for(Unreadable each : page.result().unreadable())
      <li>${each.file()}:${each.line()}: ${each.reason()}</li>
    @endfor
  </ul>
@endif
</body>
</html>
