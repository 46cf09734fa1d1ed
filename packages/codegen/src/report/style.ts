export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --shade: #f0f2f5; --line: #dde1e7; --text: #1a2029; --faint: #586271;
  --accent: #1f5fc9; --warning: #9a3f00; --warning-fill: #ffedd9; --fill: #e6effd; --sparse: #086650; --sparse-fill: #dcf3eb;
  --table: #3b78dd; --global: #e08a1e; --local: #17a081; --storage: #98a2b1; --chip: 92%; --chip-text: 24%;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #181c23; --shade: #20252e; --line: #303743; --text: #e5e9ef; --faint: #a0aab8;
    --accent: #8db7ff; --warning: #ffb877; --warning-fill: #3d2810; --fill: #1b2940; --sparse: #6fd9ba; --sparse-fill: #14322b;
    --table: #5c96f5; --global: #eba040; --local: #35bd9c; --storage: #6d7888; --chip: 20%; --chip-text: 82%;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 6rem; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
header, main, nav > div { max-width: 76rem; margin: auto; padding: 0 1.5rem; }
main { padding-bottom: 3rem; }
h1 { margin: 0; font-size: 1.8rem; letter-spacing: -.02em; }
h2 { margin: 2.2rem 0 .5rem; font-size: 1.25rem; }
h3 { margin: 1.4rem 0 .5rem; font-size: 1rem; }
p { margin: 0; }
code { font: .82rem/1.5 var(--mono); }
var { color: var(--accent); font-style: normal; }
small { display: block; color: var(--faint); font-size: .8rem; font-weight: 400; }
s { color: var(--faint); font-size: .82rem; padding: .1rem .2rem; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
.lead, .method { color: var(--faint); margin-bottom: .7rem; }
.lead strong { color: var(--text); font-weight: 600; }
.method { padding-left: 1.1rem; font-size: .85rem; }
.card, .scroll { margin: 0 0 .75rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }

header { padding-top: 1.8rem; padding-bottom: .7rem; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: 0 .75rem; margin: 1rem 0 0; }
.tiles div { padding: .65rem .9rem; }
.tiles dt { color: var(--faint); font-size: .8rem; }
.tiles dd { margin: 0; font-size: 1.35rem; font-weight: 650; }
.assumed { margin-bottom: .75rem; padding: .6rem .9rem; border-radius: 8px; background: var(--fill); font-size: .9rem; }
nav { position: sticky; top: 0; z-index: 5; background: var(--page); border-bottom: 1px solid var(--line); }
nav > div { display: flex; flex-wrap: wrap; align-items: center; gap: .3rem 1.3rem; padding-block: .5rem; }
nav a { color: var(--accent); font-weight: 550; text-decoration: none; }
nav a:hover { text-decoration: underline; }
nav select { margin-left: auto; max-width: 14rem; padding: .25rem .4rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }

.advice { display: flex; align-items: baseline; gap: .8rem; padding: .65rem .9rem; }
.card > .advice ~ .advice, .more .advice { border-top: 1px solid var(--line); }
.advice strong { font-weight: 600; }
.advice p { color: var(--faint); font-size: .9rem; }
.level { flex: 0 0 4.6rem; border-radius: 4px; background: var(--shade); color: var(--faint); font-size: .75rem; font-weight: 600; text-align: center; text-transform: capitalize; }
.warning .level { background: var(--warning-fill); color: var(--warning); }
.more > summary { padding: .3rem .9rem .6rem; color: var(--accent); font-size: .9rem; }

.scroll, .rows { max-height: 78vh; overflow: auto; }
table { width: 100%; border-spacing: 0; font-size: .9rem; overflow-wrap: normal; }
th, td { padding: .45rem .75rem; text-align: left; vertical-align: top; }
tbody th { font-weight: 500; }
tbody tr + tr > * { border-top: 1px solid var(--line); }
thead th, .head { position: sticky; top: 0; z-index: 2; background: var(--shade); font-size: .82rem; font-weight: 600; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
.figure, td.name, td .key { white-space: nowrap; }
.key { display: block; }
.chip { display: inline-block; padding: 0 .5rem; border-radius: .7rem; background: hsl(var(--hue) 60% var(--chip)); color: hsl(var(--hue) 70% var(--chip-text)); font-size: .8rem; font-weight: 600; }
.sparse { color: var(--sparse); }
.map tr > * + * { border-left: 1px solid var(--line); }
.map tbody th { position: sticky; left: 0; background: var(--card); white-space: nowrap; }
.absent { color: var(--faint); }
.all { background: var(--fill); }
.some { background: repeating-linear-gradient(135deg, var(--sparse-fill) 0 7px, var(--card) 7px 10px); }
.legend { display: flex; flex-wrap: wrap; align-items: center; gap: .3rem 1rem; color: var(--faint); font-size: .82rem; }
.legend i { display: inline-block; width: .85rem; height: .85rem; margin-right: .35rem; border: 1px solid var(--line); border-radius: 3px; vertical-align: -.12rem; }

.view { overflow: hidden; }
.view > summary { padding: .55rem .9rem; }
.view > summary span { margin-left: .5rem; color: var(--faint); font-size: .85rem; }
.tally { float: right; }
.partition { display: grid; grid-template-columns: minmax(0, 20%) minmax(0, 1fr); border-top: 1px solid var(--line); }
.partition > :first-child { padding: .45rem .9rem; background: var(--shade); }
.partition > :first-child code { font-weight: 600; }
.row { display: grid; grid-template-columns: minmax(0, 26%) 7.5rem minmax(0, 1fr); gap: .25rem .75rem; padding: .45rem .75rem; }
.row + .row { border-top: 1px dashed var(--line); }
.attributes { display: flex; flex-wrap: wrap; align-content: start; gap: .25rem; }
.attribute { padding: .05rem .4rem; border: 1px solid transparent; border-radius: 4px; background: var(--shade); color: var(--text); font-size: .82rem; }
.attribute b { color: var(--faint); font-weight: 400; }
.attribute.generated { border-color: var(--line); background: none; color: var(--accent); }
.missing { padding: .5rem .9rem; border-top: 1px solid var(--line); color: var(--faint); font-size: .85rem; }

figure.card { padding-bottom: .7rem; }
figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; gap: .3rem 1rem; padding: .7rem .9rem .5rem; }
.bar { display: grid; grid-template-columns: minmax(0, 16rem) minmax(0, 1fr) 7rem; align-items: center; gap: 0 .75rem; padding: .18rem .9rem; font-size: .9rem; }
.track { display: flex; gap: 1px; height: 1rem; }
.track i { min-width: 2px; border-radius: 2px; }
i.table, i.capacity { background: var(--table); }
i.global { background: var(--global); }
i.local { background: var(--local); }
i.storage { background: var(--storage); }

@media (max-width: 720px) {
  header, main, nav > div { padding-inline: .75rem; }
  nav > div { column-gap: .7rem; font-size: .85rem; }
  nav select { flex: 1 0 100%; max-width: none; }
  .advice { flex-direction: column; gap: .2rem; }
  .level { flex: none; padding: 0 .5rem; }
  .map tbody th { position: static; }
  .map td { min-width: 10rem; }
  .patterns thead, .patterns td:empty { display: none; }
  .patterns :is(tbody, tr), .patterns { display: block; }
  .patterns tr { padding: .5rem .75rem; border-bottom: 1px solid var(--line); }
  .patterns tbody tr > * { display: block; padding: 0; border: 0; text-align: left; }
  .patterns tbody tr > td { position: relative; padding-left: 6.2rem; }
  .patterns :is(td, .key) { white-space: normal; overflow-wrap: anywhere; }
  .patterns td::before { content: attr(data-label); position: absolute; left: 0; color: var(--faint); font-size: .8rem; }
  .patterns th code { font-weight: 700; }
  .tally { display: block; float: none; }
  .head { display: none; }
  .partition { grid-template-columns: minmax(0, 1fr); }
  .row, .bar { grid-template-columns: minmax(0, 1fr) auto; }
  .attributes, .track { grid-column: 1 / -1; grid-row: 2; }
}
@media print {
  * { print-color-adjust: exact; }
  nav { display: none; }
  .scroll, .rows { max-height: none; overflow: visible; }
}
`;
