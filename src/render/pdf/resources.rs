//! The resources of a PDF: fonts, pictures, forms and opacities, each stored once. Their names are
//! sequential, since printpdf's random ones would make equal pages give different bytes.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use printpdf::{
    DictItem, ExtendedGraphicsState, ExtendedGraphicsStateId, ExternalStream, ExternalXObject,
    PdfDocument, XObject, XObjectId,
};

use super::{
    fonts::Fonts,
    form::Form,
    painter::{Painter, in_points},
    pictures,
};
use crate::{
    geom::Rect,
    page::{Group, Picture, Stamp},
};

pub struct Resources {
    pub document: PdfDocument,
    pub fonts: Fonts,
    /// The name of each form, and those of the XObjects that it draws.
    pub forms: Vec<(String, BTreeSet<String>)>,
    /// The pictures that have a JPEG, with their names. Their XObjects are still empty.
    pub photographs: Vec<(String, Arc<Picture>)>,
    /// The names of pictures and stamps, by their address in memory.
    names: HashMap<*const (), String>,
}

pub fn external(stream: ExternalStream) -> XObject {
    XObject::External(ExternalXObject {
        stream,
        width: None,
        height: None,
        dpi: None,
    })
}

/// The `Type` and `Subtype` entries that start an XObject's dictionary.
pub fn dictionary(subtype: &str) -> BTreeMap<String, DictItem> {
    [("Type", "XObject"), ("Subtype", subtype)]
        .map(|(key, name)| (key.into(), DictItem::Name(name.into())))
        .into()
}

impl Resources {
    pub fn new(title: &str) -> Self {
        Self {
            document: PdfDocument::new(title),
            fonts: Fonts::default(),
            forms: Vec::new(),
            photographs: Vec::new(),
            names: HashMap::new(),
        }
    }

    pub fn opacity(&mut self, alpha: u8) -> String {
        let name = format!("A{alpha}");
        let share = f32::from(alpha) / 255.0;
        let state = || {
            ExtendedGraphicsState::default()
                .with_current_fill_alpha(share)
                .with_current_stroke_alpha(share)
        };
        self.document
            .resources
            .extgstates
            .map
            .entry(ExtendedGraphicsStateId(name.clone()))
            .or_insert_with(state);
        name
    }

    pub fn picture(&mut self, picture: &Arc<Picture>) -> String {
        self.once(Arc::as_ptr(picture).cast(), |resources| {
            let name = resources.add(pictures::object(picture));
            let photograph = picture
                .jpeg
                .is_some()
                .then(|| (name.clone(), picture.clone()));
            resources.photographs.extend(photograph);
            name
        })
    }

    pub fn stamp(&mut self, stamp: &Arc<Stamp>) -> String {
        self.once(Arc::as_ptr(stamp).cast(), |resources| {
            let mut form = Form::default();
            Painter::paint(&mut form, resources, None, &stamp.items);
            resources.add_form(form, stamp.ink)
        })
    }

    pub fn form_of<'a>(&mut self, groups: impl IntoIterator<Item = &'a Group>) -> String {
        let mut form = Form::default();
        let mut ink = Rect::EMPTY;
        for group in groups {
            Painter::paint(&mut form, self, group.clip, &group.items);
            ink = ink.union(group.ink());
        }
        self.add_form(form, ink)
    }

    fn once(&mut self, address: *const (), add: impl FnOnce(&mut Self) -> String) -> String {
        self.names.get(&address).cloned().unwrap_or_else(|| {
            let name = add(self);
            self.names.insert(address, name.clone());
            name
        })
    }

    fn add_form(&mut self, form: Form, ink: Rect) -> String {
        let bounds = Rect::around(ink.corners().map(in_points)).grown(2.0);
        let bounds = [bounds.left, bounds.top, bounds.right, bounds.bottom]
            .map(|edge| DictItem::Int(edge.round() as i64));
        let mut dictionary = dictionary("Form");
        dictionary.insert("BBox".into(), DictItem::Array(bounds.into()));
        let name = self.add(external(form.stream.finish(dictionary)));
        self.forms.push((name.clone(), form.objects));
        name
    }

    fn add(&mut self, object: XObject) -> String {
        let objects = &mut self.document.resources.xobjects.map;
        let name = format!("X{}", objects.len());
        objects.insert(XObjectId(name.clone()), object);
        name
    }
}
