//! The controls that edit an effect.

use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;

use super::desk::{DOTS, Desk};

fn with_blocks(blocks: &str) -> String {
    format!("{DOTS}blocks = [{blocks}]\n")
}

#[test]
fn dragging_a_param_changes_the_text_and_the_particles_and_builds_no_pipeline() {
    let mut desk = Desk::new(DOTS);
    let pipelines = desk.pipelines();
    let slider = desk.rect(Role::Slider, "rate");
    desk.drag(slider.center(), slider.right_center());
    assert_eq!(desk.text(), DOTS.replace("default = 10,", "default = 100,"));
    desk.play(5);
    assert_eq!((desk.alive(), desk.pipelines()), (vec![50], pipelines));

    desk.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(desk.text(), DOTS, "the whole drag is one step");
    desk.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(desk.text().contains("default = 100,"));
}

#[test]
fn a_field_at_its_default_is_written_in_when_it_changes_and_can_be_reset() {
    let mut desk = Desk::new(DOTS);
    let pipelines = desk.pipelines();
    desk.ui
        .get_all_by_role_and_label(Role::SpinButton, "center")
        .nth(1)
        .unwrap()
        .focus();
    desk.settle();
    desk.enter("2.5");
    assert_eq!(
        desk.text(),
        DOTS.replace("radius = 1.0 }", "radius = 1.0, center = [0, 2.5, 0] }")
    );
    assert_eq!(desk.pipelines(), pipelines);

    desk.ui
        .get_by_role_and_label(Role::Label, "center")
        .click_secondary();
    desk.settle();
    desk.click("Reset to default");
    assert_eq!(desk.text(), DOTS);
}

#[test]
fn a_setting_that_needs_new_buffers_is_loaded_when_the_drag_ends() {
    let mut desk = Desk::new(DOTS);
    let bytes = |desk: &Desk| desk.viewer().engine().0.gpu().bytes();
    let before = bytes(&desk);
    let slider = desk.rect(Role::Slider, "capacity");
    desk.hold(slider.center(), slider.right_center());
    assert!(desk.text().contains("capacity = 2000\n"), "{}", desk.text());
    assert_eq!(bytes(&desk), before);
    desk.ui.drop_at(slider.right_center());
    desk.settle();
    assert!(bytes(&desk) > before && desk.shows("2,000"));
}

#[test]
fn the_colour_picker_writes_a_colour_as_it_was_spelled() {
    let mut desk = Desk::new(DOTS);
    desk.play(5);
    assert_eq!(desk.lit(), [true, false, false]);
    desk.ui.get_by_role(Role::ColorWell).click();
    desk.settle();
    desk.ui
        .get_all_by_role(Role::SpinButton)
        .rfind(|node| node.value().is_some_and(|text| text.contains('G')))
        .unwrap()
        .focus();
    desk.settle();
    desk.enter("255");
    assert_eq!(desk.text(), DOTS.replace("#ff0000", "#ffff00"));
    desk.play(2);
    assert_eq!(desk.lit(), [true, true, false]);
}

#[test]
fn a_curve_has_keys_to_drag_add_and_remove() {
    let curve =
        |keys: &str| with_blocks(&format!("{{ block = \"size_over_life\", curve = {keys} }}"));
    let mut desk = Desk::new(&curve("[[0, 1.0], [0.5, 1], [0.8, 0]]"));
    let pipelines = desk.pipelines();
    let canvas = desk.rect(Role::Canvas, "Curve");
    desk.drag(
        desk.rect(Role::Button, "Key 2").center(),
        canvas.right_bottom(),
    );
    assert_eq!(
        desk.text(),
        curve("[[0, 1.0], [0.8, 0], [0.8, 0]]"),
        "a key stops at the next"
    );
    assert_eq!(desk.pipelines(), pipelines);
    desk.click("Remove key");
    assert_eq!(desk.text(), curve("[[0, 1.0], [0.8, 0]]"));

    desk.ui.hover_at(canvas.center());
    for _ in 0..2 {
        for pressed in [true, false] {
            desk.ui.event(egui::Event::PointerButton {
                pos: canvas.center(),
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }
    desk.settle();
    // The editor reaches up to 2.
    assert_eq!(desk.text(), curve("[[0, 1.0], [0.5, 1], [0.8, 0]]"));
}

#[test]
fn a_gradient_key_has_a_place_a_brightness_and_an_alpha() {
    let gradient = |keys: &str| {
        with_blocks(&format!(
            "{{ block = \"color_over_life\", gradient = {keys} }}"
        ))
    };
    let mut desk = Desk::new(&gradient("[[0, \"#ffffff\"], [1, 4, 1, 0, 1]]"));
    let pipelines = desk.pipelines();
    let key = desk.rect(Role::Button, "Key 2").center();
    desk.drag(
        key,
        egui::pos2(desk.rect(Role::Canvas, "Gradient").center().x, key.y),
    );
    desk.fill(Role::SpinButton, "Brightness", "8");
    desk.fill(Role::SpinButton, "Alpha", "0.25");
    assert_eq!(
        desk.text(),
        gradient("[[0, \"#ffffff\"], [0.5, 8, 2, 0, 0.25]]")
    );
    assert_eq!(desk.pipelines(), pipelines);
}

#[test]
fn blocks_are_found_by_search_added_moved_and_removed() {
    let mut desk = Desk::new(DOTS);
    let update = |list: &str| {
        DOTS.replace(
            "]\n\n[[emitter.output]]",
            &format!("]\nupdate = [{list}]\n\n[[emitter.output]]"),
        )
    };
    desk.click("Add to update of dots");
    assert!(desk.shows("drag") && !desk.shows("on_death"));
    desk.enter("GRAV");
    desk.click("Add to update of dots");
    desk.enter("drag");
    assert_eq!(
        desk.text(),
        update("{ block = \"gravity\" }, { block = \"drag\" }")
    );
    desk.click("Move drag up");
    assert_eq!(
        desk.text(),
        update("{ block = \"drag\" }, { block = \"gravity\" }")
    );
    desk.click("Remove drag");
    assert_eq!(desk.text(), update("{ block = \"gravity\" }"));
    assert!(!desk.viewer().title().contains("error"));
}

#[test]
fn a_statement_is_edited_as_code_and_its_keys_are_not_shortcuts() {
    let mut desk = Desk::new(DOTS);
    desk.ui.get_by_label("WGSL statement").focus();
    desk.settle();
    desk.press(Modifiers::NONE, Key::Space);
    assert!(desk.shows("Pause"));
    desk.press(Modifiers::COMMAND, Key::A);
    desk.enter("color = vec3f(0, 0, 1) // \"blue\"");
    assert_eq!(
        desk.text(),
        DOTS.replace(
            "\"color = params.tint\"",
            "'color = vec3f(0, 0, 1) // \"blue\"'"
        )
    );
    desk.play(3);
    assert_eq!(desk.lit(), [false, false, true]);
}

#[test]
fn a_number_inside_a_statement_is_dragged_and_loaded_once_at_the_end() {
    let sized =
        |size: &str| DOTS.replace("params.tint", &format!("params.tint * 2; size = {size}"));
    let mut desk = Desk::new(&sized("0.2"));
    let pipelines = desk.pipelines();
    let number = desk.rect(
        Role::Button,
        "The 0.2 in color = params.tint * 2; size = 0.2",
    );
    desk.hold(number.center(), number.center() + vec2(-60.0, 0.0));
    assert_eq!(
        (desk.text(), desk.pipelines()),
        (&*sized("0.08"), pipelines)
    );
    desk.ui.drop_at(number.center() + vec2(-60.0, 0.0));
    desk.settle();
    assert!(desk.pipelines() > pipelines && desk.text() == sized("0.08"));
}

#[test]
fn no_pipeline_is_built_while_any_control_is_held() {
    let mut desk = Desk::sized(
        emberwake_assets::find("tether").unwrap().text,
        vec2(600.0, 1800.0),
    );
    let controls = |desk: &Desk| -> Vec<egui::Rect> {
        let boxes = desk
            .ui
            .get_all_by_role(Role::SpinButton)
            .map(|node| node.rect());
        boxes.filter(|rect| rect.top() < 1500.0).collect()
    };
    let original = desk.text().to_owned();
    let mut changes = 0;
    for index in 0..controls(&desk).len() {
        let pipelines = desk.pipelines();
        let from = controls(&desk)[index].center();
        desk.hold(from, from + vec2(40.0, 0.0));
        assert_eq!(desk.pipelines(), pipelines, "{}", desk.text());
        changes += u32::from(desk.text() != original);
        desk.ui.drop_at(from + vec2(40.0, 0.0));
        desk.ui.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        desk.pass(0.0);
        desk.pass(0.0);
        assert_eq!(desk.text(), original);
    }
    assert!(changes > 15);
}

#[test]
fn every_block_and_a_statement_is_added_with_fields_that_work() {
    let mut desk = Desk::sized(
        &format!("{DOTS}\n[[emitter]]\nname = \"other\"\ncapacity = 1\n"),
        vec2(600.0, 1000.0),
    );
    let blocks = emberwake_compiler::built_in_blocks()
        .iter()
        .map(|block| (&*block.name, block.contexts[0].name()));
    let mut failures = Vec::new();
    let statements =
        ["spawn", "init", "update", "output"].map(|context| ("WGSL statement", context));
    for (name, context) in blocks.chain(statements) {
        // Only the panels run, so that no pipeline is built.
        let button = format!("Add to {} of dots", context.replace("event", "spawn"));
        desk.ui.get_by_label(&button).click();
        desk.ui.run_steps(3);
        desk.ui.event(egui::Event::Text(name.into()));
        desk.ui.key_press(Key::Enter);
        desk.ui.run_steps(3);
        assert!(
            desk.text().contains(&format!("block = \"{name}\"")) || desk.text().contains("\"\""),
            "{name}: {}",
            desk.text()
        );
        let compiled = desk
            .viewer()
            .document()
            .effect()
            .and_then(|effect| emberwake_compiler::compile(&effect, &Default::default()));
        if let Err(failure) = compiled {
            failures.push(failure);
        }
        desk.ui.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        desk.ui.run_steps(2);
    }
    failures.retain(|failure| !failure.to_string().contains("needs a parent"));
    assert!(failures.is_empty(), "{failures:#?}");
}

const COMPONENTS: &str = r#"[preview]
eye = [0, 0, 6]
look_at = [0, 0, 0]

[[emitter]]
name = "red"
capacity = 8
[emitter.components]
lifetime = "once"
physics.init = ["position.x = -0.5; color = vec3f(1, 0, 0)"]
render = { blend = "add" }
geometry = { draw = "quad" }

[[emitter]]
name = "blue"
capacity = 8
spawn = { block = "burst", count = 1 }
init = "position.x = 0.5; color = vec3f(0, 0, 1)"
output = { draw = "quad", blend = "add" }

[[component.once.spawn]]
block = "burst"
count = 1 # of each
"#;

#[test]
fn a_shared_component_is_edited_where_it_is_written() {
    let mut desk = Desk::sized(COMPONENTS, vec2(900.0, 1400.0));
    desk.ui
        .get_all_by_role_and_label(Role::SpinButton, "count")
        .next()
        .unwrap()
        .focus();
    desk.settle();
    desk.enter("3");
    assert_eq!(
        desk.text(),
        COMPONENTS.replace("count = 1 #", "count = 3 #")
    );
    desk.play(1);
    assert_eq!(desk.alive(), [3, 1]);
}

#[test]
fn muting_and_soloing_hide_emitters_and_leave_the_file_alone() {
    let mut desk = Desk::sized(COMPONENTS, vec2(900.0, 1400.0));
    desk.play(1);
    assert_eq!(desk.lit(), [true, false, true]);
    desk.click("Mute red");
    assert_eq!(desk.lit(), [false, false, true]);
    desk.click("Solo red");
    assert_eq!(desk.lit(), [true, false, false]);
    assert_eq!((desk.alive(), desk.text()), (vec![1, 1], COMPONENTS));
}

#[test]
fn a_setting_is_added_from_the_list_and_the_text_can_be_typed_in() {
    let mut desk = Desk::new(DOTS);
    desk.ui
        .get_all_by_label("More settings…")
        .next()
        .unwrap()
        .click();
    desk.settle();
    desk.click("space");
    assert_eq!(
        desk.text(),
        DOTS.replace(
            "]\n\n[[emitter.output]]",
            "]\nspace = \"world\"\n\n[[emitter.output]]"
        )
    );

    desk.click("File text");
    desk.fill(
        Role::MultilineTextInput,
        "The file's text",
        &DOTS.replace("dots", "specks"),
    );
    desk.until(|desk| {
        desk.viewer()
            .engine()
            .0
            .compiled_effects()
            .any(|effect| effect.emitters[0].name() == "specks")
    });
    assert!(desk.shows("Mute specks"));
}

#[test]
fn an_output_offers_its_own_primitives_settings_with_their_defaults_and_ranges() {
    let trail = DOTS.replace("\"quad\"", "\"trail\"");
    let mut desk = Desk::new(&trail);
    let open_list = |desk: &mut Desk| {
        desk.ui
            .get_all_by_label("More settings…")
            .last()
            .unwrap()
            .click();
        desk.settle();
    };
    open_list(&mut desk);
    let is_offered = |name| {
        desk.ui
            .query_by_role_and_label(Role::Button, name)
            .is_some()
    };
    assert_eq!(["seconds", "scroll", "soft"].map(is_offered), [true; 3]);
    assert_eq!(
        ["segments", "source_offset", "trail_mode"].map(is_offered),
        [false; 3]
    );
    desk.click("points");
    open_list(&mut desk);
    desk.click("min_pixels");
    assert_eq!(desk.text(), format!("{trail}points = 16\nmin_pixels = 1\n"));

    let slider = desk.rect(Role::Slider, "points");
    desk.drag(slider.center(), slider.left_center());
    let slider = desk.rect(Role::Slider, "min_pixels");
    desk.drag(slider.center(), slider.right_center());
    assert_eq!(desk.text(), format!("{trail}points = 2\nmin_pixels = 64\n"));
}

#[test]
fn detail_is_added_from_its_own_section_and_reaches_the_engine() {
    let mut desk = Desk::sized(DOTS, vec2(900.0, 1400.0));
    desk.click("Detail");
    let lists = desk.ui.get_all_by_label("More settings…");
    lists.last().unwrap().click();
    desk.settle();
    desk.click("cull_distance");
    assert!(desk.text().contains("cull_distance = 100"));
    desk.until(|desk| {
        let mut effects = desk.viewer().engine().0.compiled_effects();
        effects.any(|it| it.effect.detail.cull_distance == Some(100.0))
    });
}
