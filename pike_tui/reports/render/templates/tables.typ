// Draws a Grid.
#import "look.typ": *
#import "drawing.typ": crest

#let column-title(title) = capitals(title, size: 0.95em, tracking: 0.02em)
#let crest-room = 5mm

// Columns take the room that they need. If there is too little, the widest wrap, between words.
// If that is not enough, they come to more than `room`.
#let column-widths(it, room, padding) = {
  let widest(parts) = calc.max(0pt, ..parts.map(part => measure(part).width)) + padding + 0.2pt
  let shown(string) = if it.totals == () { [#string] } else { strong(string) }
  let (want, need) = ((), ())
  for (at, column) in it.columns.enumerate() {
    let full = widest((column-title(column.title), ..it.longest.at(at).map(shown)))
    let unbroken = it.words.at(at).map(word => word.clusters()).map(word => word.slice(0, calc.min(word.len(), long-word)).join())
    let badge = if at == it.crest-column { crest-room } else { 0pt }
    need.push(badge + widest((..column.title.split(" ").map(column-title), ..unbroken.map(shown))))
    want.push(calc.max(need.last(), calc.min(badge + full, room * 0.7)))
  }
  let (wanted, needed) = (want.sum(), need.sum())
  if wanted <= room {
    let shares = it.columns.enumerate().map(((at, column)) => {
      let blank = it.longest.at(at).all(cell => cell == "")
      if it.to_write_in { if blank { 3 } else { 0.5 } } else if column.align == "left" { want.at(at) / 30pt } else if at == 0 { 0.05 } else { 0.7 }
    })
    want.zip(shares).map(((width, share)) => width + (room - wanted) * share / shares.sum())
  } else if needed < room {
    need.zip(want).map(((least, most)) => least + (most - least) * ((room - needed) / (wanted - needed)))
  } else {
    need
  }
}

#let ruled(it, dense) = if it.columns != () {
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
    let crested(y, x, cell) = if x != it.crest-column { words(cell) } else {
      let badge = it.crests.at(y, default: none)
      grid(columns: (crest-room, 1fr), if badge != none { place(dy: 0.35em - 1.9mm, crest(badge, 3.8mm)) }, words(cell))
    }
    let widths = column-widths(it, size.width - gaps.sum(), 2 * pad).zip(gaps).map(array.sum)
    // A table too wide for its words is set smaller, so that none is broken.
    let zoom = calc.min(1, size.width / widths.sum())
    set text(zoom * 1em)
    table(
      columns: widths.map(width => width * zoom),
      fill: (x, y) => if (if it.to_write_in { y == 0 } else { y > 0 and y <= last and calc.even(y) }) { wash },
      align: (x, y) => (left: left, right: right).at(it.columns.at(x).align)
        + if y == 0 { bottom } else if it.to_write_in { horizon } else { top },
      inset: (x, y) => (left: zoom * (pad + gaps.at(x)), right: zoom * pad, y: if dense { 0.25em } else { 0.33em }),
      stroke: (x, y) => if it.to_write_in { 0.45pt } else {
        (top: if y == 1 { 1pt + ink } else if y == last + 1 { 0.5pt + ink } else { 0pt }, bottom: 0.5pt + ink)
      },
      table.header(..it.columns.map(column => column-title(column.title))),
      ..it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, cell)) => tall(crested(y, x, cell)))).flatten(),
      ..it.totals.map(cell => tall(strong(words(cell)))),
    )
  }))
}
