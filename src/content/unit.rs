//! Military units, as wargame counters show them: a framed symbol for the arm, and marks for the echelon.

use crate::i18n::choices;

choices!(Arm in arms {
    Infantry = infantry, Armour = armour, Cavalry = cavalry, Artillery = artillery, Mechanised = mechanised,
    Motorised = motorised, Airborne = airborne, Mountain = mountain, Marines = marines, Engineers = engineers,
    AntiTank = anti_tank, AntiAircraft = anti_aircraft, SelfPropelled = self_propelled,
    ArmouredCavalry = armoured_cavalry, Aviation = aviation, Headquarters = headquarters, Supply = supply,
    Signals = signals, Medical = medical,
});

/// The size of a unit: one to three dots or bars, or one to six crosses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Echelon {
    Dots(usize),
    Bars(usize),
    Crosses(usize),
}

/// `name` in lower case, with no spaces, hyphens or full stops: `Anti-Tank` is `antitank`.
fn squeezed(name: &str) -> String {
    let lower = name.to_lowercase().replace('ё', "е");
    lower.replace([' ', '-', '.', '_', '/'], "")
}

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|it| it == name)
}

impl Arm {
    /// The arm of this name or abbreviation, in English or in Russian.
    pub fn called(name: &str) -> Option<Self> {
        let name = squeezed(name);
        let is_it = |&(arm, choice): &(Self, &crate::i18n::Choice)| {
            [choice.name, choice.label.ru].map(squeezed).contains(&name)
                || is_among(&name, arm.other_names())
        };
        let mut all = Self::ALL.iter().copied().zip(Self::CHOICES);
        all.find(is_it).map(|(arm, _)| arm)
    }

    fn other_names(self) -> &'static str {
        match self {
            Self::Infantry => {
                "inf foot rifle rifles пех стрелки стрелковая стрелковый пехотная пехотный"
            }
            Self::Armour => {
                "armor armoured armored arm tank tanks panzer pz танк танковая танковый бт"
            }
            Self::Cavalry => {
                "cav horse recon recce reconnaissance кав конница кавалерийская разведка"
            }
            Self::Artillery => "art arty guns арт артиллерийская артиллерийский",
            Self::Mechanised => {
                "mechanized mech mechinf mechanisedinfantry mechanizedinfantry panzergrenadier мех механизированная механизированный"
            }
            Self::Motorised => {
                "motorized mot motinf motorisedinfantry motorizedinfantry мот мотострелки мотострелковая моторизованная"
            }
            Self::Airborne => {
                "abn para paras parachute paratroopers вдв десантники воздушнодесантная"
            }
            Self::Mountain => "mtn mountaininfantry горная горнострелковая",
            Self::Marines => "marine navalinfantry морпехи мп",
            Self::Engineers => "engineer eng engr sappers pioneers инженеры инж сап инженерная",
            Self::AntiTank => "at atk пт пто противотанковая противотанковый",
            Self::AntiAircraft => "aa aaa ada airdefence airdefense flak зенитная зенитный",
            Self::SelfPropelled => "sp spa spg spartillery selfpropelledartillery самоходная",
            Self::ArmouredCavalry => "armoredcavalry armcav armouredrecon armoredrecon",
            Self::Aviation => "air avn aircraft helicopter helicopters авиа вертолеты",
            Self::Headquarters => "hq command кп",
            Self::Supply => "sup logistics тыл обоз",
            Self::Signals => "signal sig связисты",
            Self::Medical => "med medic hospital медики госпиталь санчасть",
        }
    }
}

impl Echelon {
    const NAMES: [(Self, &str); 12] = [
        (Self::Dots(1), "• ● · squad отделение"),
        (Self::Dots(2), "•• ●● ·· section секция"),
        (Self::Dots(3), "••• ●●● ··· platoon plt взвод"),
        (
            Self::Bars(1),
            "i | company coy co battery bty рота батарея эскадрон",
        ),
        (Self::Bars(2), "ii || battalion bn батальон бн дивизион"),
        (Self::Bars(3), "iii ||| regiment regt rgt полк"),
        (Self::Crosses(1), "x х brigade bde бригада бр"),
        (Self::Crosses(2), "xx хх division div дивизия див"),
        (Self::Crosses(3), "xxx ххх corps корпус"),
        (Self::Crosses(4), "xxxx хххх army армия"),
        (
            Self::Crosses(5),
            "xxxxx ххххх armygroup front фронт группаармий",
        ),
        (Self::Crosses(6), "xxxxxx хххххх theatre theater"),
    ];

    /// The echelon that is typed as its marks, such as `XX`, or as its name, such as `division`.
    pub fn called(name: &str) -> Option<Self> {
        let name = squeezed(name);
        let found = Self::NAMES.iter().find(|(_, names)| is_among(&name, names));
        found.map(|&(echelon, _)| echelon)
    }
}
