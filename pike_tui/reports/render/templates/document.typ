// Draws the JSON that reports/pdf.py makes of a document.
#let doc = json(bytes(sys.inputs.document))
#let faint = luma(165)
#let hair = 0.35pt + faint
#let long-word = 16

#set document(title: doc.title)
#set text(font: "Libertinus Serif", size: 10pt, number-width: "tabular", hyphenate: false, overhang: false, dir: ltr)
#set par(leading: 0.5em, spacing: 0.7em)
#set block(spacing: 0.7em)

// A word too long for any column may break anywhere.
#let words(string) = string.split(" ").map(word => {
  let letters = word.clusters()
  if letters.len() > long-word { letters.join("\u{200b}") } else { word }
}).join(" ")

#set page(
  paper: doc.paper,
  margin: (x: 14mm, top: 13mm, bottom: 16mm),
  footer: context {
    set text(7.5pt)
    grid(
      columns: (1fr, auto), column-gutter: 2em,
      words(doc.title), [Page #counter(page).display() of #counter(page).final().first()],
    )
  },
)
#show heading: it => block(above: 1.25em, below: 0.55em, sticky: true, width: 100%, it.body)

#let colour(name) = if name == "black" { black } else if name == "white" { white } else { rgb(name) }

#let drawing(it, zoom: 1) = box(width: it.width * zoom * 1mm, height: it.height * zoom * 1mm, {
  let unit = zoom * 1mm
  for line in it.lines {
    let points = line.points.map(point => point.map(value => value * unit))
    let pen = if line.weight > 0 { (
      paint: if line.faint { faint } else { colour(line.ink) }, thickness: line.weight * unit, join: "round",
      dash: if line.dashes == () { none } else { line.dashes.map(value => value * 1mm) },
    ) }
    place(top + left, if line.fill == "" {
      curve(stroke: pen, curve.move(points.first()), ..points.slice(1).map(curve.line))
    } else {
      polygon(stroke: pen, fill: colour(line.fill), ..points)
    })
  }
  for label in it.labels { context {
    let lettering(size) = text(size * unit, fill: colour(label.ink), weight: if label.bold { "bold" } else { "regular" }, label.text)
    let room = if label.room == 0 and label.anchor == "start" and label.turn == 0 { it.width - label.x } else { label.room }
    let fit = if room == 0 { 1 } else { calc.min(1, room * unit / (measure(lettering(label.size)).width + 0.1pt)) }
    let fitted = lettering(fit * label.size)
    let (width, height) = measure(fitted)
    let shift = (start: 0pt, middle: width / 2, end: width).at(label.anchor)
    place(top + left, dx: label.x * unit, dy: label.y * unit, rotate(label.turn * 1deg, origin: top + left,
      move(dx: -shift, dy: -height / 2, box(width: width + 1pt, fitted))))
  } }
})

#let column-title(title) = text(0.88em, weight: "bold", words(title))

// Columns take the room that they need. If there is too little, the widest wrap, between words while they can.
#let column-widths(it, room, padding) = {
  let widest(parts) = calc.max(0pt, ..parts.map(part => measure(part).width)) + padding + 0.2pt
  let shown(string) = if it.totals == () { [#string] } else { strong(string) }
  let (want, need) = ((), ())
  for (at, column) in it.columns.enumerate() {
    let full = widest((column-title(column.title), ..it.longest.at(at).map(shown)))
    let unbroken = it.words.at(at).map(word => word.clusters()).map(word => word.slice(0, calc.min(word.len(), long-word)).join())
    need.push(widest((..column.title.split(" ").map(column-title), ..unbroken.map(shown))))
    want.push(calc.max(need.last(), calc.min(full, room * 0.7)))
  }
  let (wanted, needed) = (want.sum(), need.sum())
  if wanted <= room {
    let shares = it.columns.enumerate().map(((at, column)) => {
      let blank = it.longest.at(at).all(cell => cell == "")
      if it.to_write_in { if blank { 3 } else { 0.5 } } else if column.align == "left" { want.at(at) / 30pt } else { 0.7 }
    })
    want.zip(shares).map(((width, share)) => width + (room - wanted) * share / shares.sum())
  } else if needed < room {
    need.zip(want).map(((least, most)) => least + (most - least) * ((room - needed) / (wanted - needed)))
  } else {
    need.map(least => least * (room / needed))
  }
}

#let ruled(it, dense, framed) = if it.columns != () {
  set text(0.94em)
  block(breakable: it.rows.len() > 8, spacing: 0.9em, layout(size => {
    let pad = if dense or it.columns.len() > 11 { 2pt } else { 3.5pt }
    let last = it.rows.len()
    // Words that follow figures need more of a gap.
    let gaps = it.columns.enumerate().map(((x, column)) => {
      let follows = x > 0 and column.align == "left" and it.columns.at(x - 1).align == "right"
      if follows and not it.to_write_in { 1.5 * pad } else { 0pt }
    })
    let tall(cell) = if it.to_write_in { grid(columns: (0pt, 1fr), box(height: 5.2mm), cell) } else { cell }
    table(
      columns: column-widths(it, size.width - gaps.sum(), 2 * pad).zip(gaps).map(array.sum),
      align: (x, y) => (left: left, right: right).at(it.columns.at(x).align)
        + if y == 0 { bottom } else if it.to_write_in { horizon } else { top },
      inset: (x, y) => (left: pad + gaps.at(x), right: pad, y: if dense { 0.27em } else { 0.34em }),
      stroke: (x, y) => if it.to_write_in { 0.45pt } else {
        (top: if y == 0 { if dense or not framed { 0.9pt } } else if y == 1 or y == last + 1 { 0.5pt } else { hair }, bottom: 0.5pt)
      },
      table.header(..it.columns.map(column => column-title(column.title))),
      ..it.rows.flatten().map(cell => tall(words(cell))),
      ..it.totals.map(cell => tall(strong(words(cell)))),
    )
  }))
}

// Where each column starts, if sections of these heights fit in columns `limit` high.
#let column-starts(heights, limit) = {
  let (starts, used) = ((0,), 0pt)
  for (at, height) in heights.enumerate() {
    if used > 0pt and used + height > limit { starts.push(at); used = 0pt }
    used += height
  }
  starts
}

// Even columns in the largest type that fits the rest of the page, with room left for small print.
#let newspaper(sections, across) = context {
  let gutter = 4.5mm
  let width = (page.width - 28mm - gutter * (across - 1)) / across
  let room = page.height - here().position().y - 28mm
  for size in (9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt) {
    let heights = sections.map(section => measure(text(size, section), width: width).height + 1.3 * size)
    let limit = calc.max(heights.sum(default: 0pt) / across, ..heights)
    while column-starts(heights, limit).len() > across { limit += 2mm }
    if limit <= room {
      let starts = column-starts(heights, limit)
      let filled = starts.zip((..starts.slice(1), sections.len())).map(((from, to)) => [#sections.slice(from, to).join()])
      return text(size, grid(columns: (1fr,) * across, column-gutter: gutter, ..filled))
    }
  }
  text(7pt, columns(across, gutter: gutter, sections.join()))
}

#let draw(it, dense: false, framed: false, height: auto) = {
  if it.kind == "Heading" {
    heading(level: 2, text(if dense { 1em } else if framed { 10pt } else { 12.5pt }, words(it.text)))
  } else if it.kind == "Paragraph" {
    let (size, weight) = (plain: (1em, "regular"), lead: (1.3em, "bold"), aside: (0.82em, "regular")).at(it.voice)
    block(text(size, weight: weight, words(it.text)))
  } else if it.kind == "ItemList" {
    let label(item) = text(weight: "bold", if item.label == "" { "•" } else { words(item.label) })
    layout(size => grid(
      columns: (calc.min(size.width * 0.35, calc.max(0pt, ..it.items.map(item => measure(label(item)).width)) + 0.2pt), 1fr),
      column-gutter: 0.8em, row-gutter: 0.58em,
      ..it.items.map(item => (label(item), words(item.text))).flatten(),
    ))
  } else if it.kind == "Grid" {
    ruled(it, dense, framed)
  } else if it.kind == "Chart" {
    block(breakable: false, above: 1.2em, {
      block(below: 0.5em, strong(words(it.title)))
      layout(size => drawing(it.drawing, zoom: calc.min(1, size.width / (it.drawing.width * 1mm))))
    })
  } else if it.kind == "Map" {
    block(breakable: false, drawing(it.drawing))
  } else if it.kind == "Picture" {
    block(breakable: false, {
      layout(size => drawing(it.drawing, zoom: calc.min(1, size.width / (it.drawing.width * 1mm))))
      if it.caption != "" { block(text(0.82em, words(it.caption))) }
    })
  } else if it.kind == "Cutouts" {
    page(margin: 0mm, footer: none, place(top + left, drawing(it.drawing)))
  } else if it.kind == "Boxes" {
    let labelled = it.rows.any(row => row.first() != "")
    set par(leading: 1.2mm)
    let widest-group = calc.max(0, ..it.rows.map(row => row.last().map(group => group.width)).flatten()) * 1mm
    let room(width) = calc.max(width * 0.35, calc.min(45mm, width - widest-group - 0.7em.to-absolute()))
    layout(size => grid(
      columns: (calc.min(room(size.width), calc.max(0pt, ..it.rows.map(row => measure([#row.first()]).width)) + 0.2pt), 1fr),
      column-gutter: if labelled { 0.7em } else { 0pt }, row-gutter: 1.2mm, align: horizon,
      ..it.rows.map(((label, groups)) => (
        par(leading: 0.3em, [#words(label)]), par(groups.map(drawing).join(h(1.2mm, weak: true) + "\u{200b}")),
      )).flatten(),
    ))
  } else if it.kind == "Frame" {
    let card(breakable) = block(width: 100%, height: height, breakable: breakable, stroke: 0.9pt, radius: 1.2mm, inset: 2.4mm, {
      set text(0.94em)
      block(width: 100%, stroke: (bottom: 0.5pt), inset: (bottom: 0.5em), sticky: true, {
        text(1.25em, weight: "bold", words(it.title))
        if it.note != "" { [ #h(1fr) #box(emph(words(it.note)))] }
      })
      for inner in it.blocks { draw(inner, dense: dense, framed: true) }
    })
    // Only a card that is taller than a page may be split.
    layout(size => card(measure(card(false), width: size.width).height > page.height - 30mm))
  } else if it.kind == "SideBySide" and it.dense {
    let sections = ()
    for inner in it.blocks {
      let drawn = draw(inner, dense: true, framed: true)
      if inner.kind == "Heading" or sections == () { sections.push(drawn) } else { sections.last() += drawn }
    }
    set par(leading: 0.42em)
    v(1.5mm)
    newspaper(sections, it.across)
  } else if it.kind == "SideBySide" {
    for row in it.blocks.chunks(it.across) {
      let cells(height) = row.map(inner => [#draw(inner, dense: dense, framed: true, height: height)])
      block(spacing: if framed { 0.7em } else { 3mm }, layout(size => {
        // Frames side by side are as tall as each other.
        let width = (size.width - 3mm * (it.across - 1)) / it.across
        let tallest = calc.max(..cells(auto).map(cell => measure(cell, width: width).height))
        grid(columns: (1fr,) * it.across, column-gutter: 3mm, ..cells(if tallest < page.height - 30mm { tallest } else { auto }))
      }))
    }
  } else if it.kind == "PageBreak" and not framed {
    pagebreak(weak: true)
  }
}

#block(width: 100%, stroke: (bottom: 2.2pt), inset: (bottom: 2.6mm), below: 3.6mm, {
  set par(leading: 0.35em)
  title(text(if doc.title.clusters().len() > 44 { 17pt } else { 25pt }, weight: "bold", words(doc.title)))
  if doc.subtitle != "" { block(above: 2.8mm, text(11pt, style: "italic", words(doc.subtitle))) }
})
#for it in doc.blocks { draw(it) }
