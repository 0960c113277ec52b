//! The controls for what to export.

use std::mem::discriminant;

use egui::{Checkbox, DragValue, Ui};

use crate::export::job::ExportChoices;
use crate::export::product::Product;
use crate::widgets::row;

const PRODUCTS: [(&str, Product); 4] = [
    ("Still", Product::Still),
    ("PNG sequence", Product::Sequence),
    ("GIF", Product::Gif),
    ("Flipbook sheet", Product::Sheet([8, 8])),
];

/// Gives whether the user chose a product.
pub(super) fn show(ui: &mut Ui, choices: &mut ExportChoices) -> bool {
    let mut is_product_chosen = false;
    ui.horizontal(|ui| {
        for (label, product) in PRODUCTS {
            let is_current = discriminant(&product) == discriminant(&choices.product);
            if ui.selectable_label(is_current, label).clicked() {
                *choices = ExportChoices::new(product);
                is_product_chosen = true;
            }
        }
    });
    pair(ui, "Pixels", &mut choices.size, 8192);
    if let Product::Sheet(cells) = &mut choices.product {
        pair(ui, "Columns, rows", cells, 64);
    }
    let transparent = Checkbox::new(&mut choices.is_transparent, "Transparent");
    ui.add_enabled(choices.product != Product::Gif, transparent);
    ui.weak(match choices.product {
        Product::Still => "The present frame.",
        _ => {
            "Up to the timeline's length if it has one, else all of a one-shot, \
             or 3 seconds of an endless effect."
        }
    });
    ui.separator();
    is_product_chosen
}

fn pair(ui: &mut Ui, label: &str, sides: &mut [u32; 2], most: u32) {
    row(ui, label, |ui| {
        for side in sides {
            ui.add(DragValue::new(side).range(1..=most));
        }
    });
}
