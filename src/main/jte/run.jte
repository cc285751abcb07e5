@import dev.windrow.report.RunReport
@import java.util.Locale
@param RunReport report
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <title>Windrow run</title>
  <style>
    body { font: 14px/1.5 system-ui, sans-serif; margin: 2rem; color: #1f2328; }
    table { border-collapse: collapse; }
    th, td { padding: .3rem .8rem; border-bottom: 1px solid #d8dee4; text-align: left; }
    th:nth-child(n+5), td:nth-child(n+5) { text-align: right; font-variant-numeric: tabular-nums; }
    small { color: #59636e; }
  </style>
</head>
<body>
<h1>Windrow run</h1>
<p>Each row counts every step that was taken for the statement. CPU is that of the executors.</p>
<table>
  <tr>
    <th>Statement</th><th>Date</th><th>Sources</th><th>Strategy</th><th>Partitions read</th>
    <th>Skipped</th><th>Rows read</th><th>Bytes read</th><th>CPU, s</th><th>Time, s</th>
  </tr>
  @for(RunReport.Entry entry : report.statements())
    <tr>
      <td>${entry.file()}:${entry.line()}</td>
      <td>${entry.date()}</td>
      <td>${String.join(", ", entry.sourceTables())}</td>
      <td>${entry.strategy()} <small>${entry.reason()}</small></td>
      <td>${entry.sourcePartitionsRead()}</td>
      <td>${entry.sourcePartitionsSkipped()}</td>
      <td>${String.format(Locale.ROOT, "%,d", entry.rowsRead())}</td>
      <td>${String.format(Locale.ROOT, "%,d", entry.bytesRead())}</td>
      <td>${String.format(Locale.ROOT, "%.2f", entry.cpuSeconds())}</td>
      <td>${String.format(Locale.ROOT, "%.2f", entry.wallSeconds())}</td>
    </tr>
  @endfor
</table>
</body>
</html>
