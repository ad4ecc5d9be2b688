// Lays out the pages of the JSON that pdf.py makes of a document.
#import "look.typ": *
#import "blocks.typ": draw
#import "broadcast.typ": masthead

#let doc = json(bytes(sys.inputs.document))
#let margin = (x: 14mm, top: 12mm, bottom: 16mm)
#let (smallest-zoom, largest-zoom) = if doc.fills-page { (0.1, 1.5) } else { (0.66, 1) }

#set document(title: doc.title)
#set text(font: "Barlow", size: 9.5pt, fill: ink, number-width: "tabular", hyphenate: false, overhang: false, dir: ltr)
#set strong(delta: 200)
#set par(leading: 0.5em, spacing: 0.75em)
#set block(spacing: 0.75em)
#set page(paper: doc.paper, margin: margin, footer: context {
  set text(7.5pt, fill: quiet)
  grid(
    columns: (auto, 1fr, auto), column-gutter: 1em, align: horizon,
    stripes(9mm, 1.8mm), words(doc.title), [Page #counter(page).display() of #counter(page).final().first()],
  )
})
#show heading: it => block(above: 1.1em, below: 0.6em, sticky: true, width: 100%, it.body)
#show title: set block(spacing: 0pt)

// What would be too small to read on one page runs on at its full size.
#let on-one-page(body) = context {
  let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom)
  let zoom = largest-zoom
  while zoom >= smallest-zoom {
    let whole = block(width: width / zoom, breakable: false, body)
    let over = measure(whole).height * zoom / height
    if over <= 1 { return place(top + left, scale(zoom * 100%, origin: top + left, reflow: true, whole)) }
    zoom /= calc.max(1.015, calc.pow(over, if doc.fills-page { 0.25 } else { 0.6 }))
  }
  body
}

// Runs of blocks between page breaks. A page to cut up is a run of its own.
#let runs = {
  let runs = ((),)
  for it in doc.blocks {
    if it.kind == "PageBreak" { runs.push(()) } else if it.kind == "Cutouts" { runs += ((it,), ()) } else { runs.last().push(it) }
  }
  runs.filter(run => run != ())
}
#let opening = runs.position(run => run.first().kind != "Cutouts")

#if runs == () { masthead(doc) }
#for (at, run) in runs.enumerate() {
  pagebreak(weak: true)
  let shrinks = at == opening and doc.one-page
  let body = {
    if at == opening { masthead(doc) }
    for it in run { draw(it, on-one-page: shrinks) }
  }
  if shrinks { on-one-page(body) } else { body }
}
