//! Writes graph paper with exact 25 mm cells on Letter: `cargo run --example graph_paper`.

use hexsheet::Sheet;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let document = Sheet::template("grid")?
        .set("cell", "25mm")?
        .set("paper", "letter")?
        .layout()?;
    std::fs::write("graph-paper.pdf", document.pdf()?)?;
    println!("graph-paper.pdf has {} cells", document.fields()[0].cells);
    Ok(())
}
