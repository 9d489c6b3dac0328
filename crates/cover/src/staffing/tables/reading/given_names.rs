//! Common given names: often the only sign of which side of a table has the people.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::staffing::spelling::plain;

/// Without accents, and without those that are also skills, places or months, such as Ada, Julia,
/// Florence and April.
const GIVEN_NAMES: &str = "\
    aaron abdul adam adrian agnes ahmad ahmed aisha akira alan albert alberto alejandro alessandro \
    alex alexander alexandra ali alice alicia amanda amelia amir amit amy ana anders andre andrea \
    andreas andrew andy angela anil anita ann anna anne anthony antonio arjun arthur ashley \
    barbara ben benjamin bernd beth betty bo bob brenda brian bruno cara carl carla carlos carmen \
    carol caroline catherine charles charlie chen chloe chris christian christina christine \
    christopher claire clara claudia cyril dan dana daniel daniela dave david deborah deepak \
    dennis diana diego dmitri donald donna dora edward elena eli elizabeth ella ellen emil emily \
    emma eric erik erin ethan eva eve fatima felix fernando finn fiona francesca francesco \
    francisco frank fred gabriel gary george gina giovanni giulia giuseppe grace greg gus hana \
    hannah hans harry hassan heidi helen helena henry hiroshi hugo ian ibrahim igor ines ingrid \
    irene irina isaac isabel isabella ivan jack jacob jakub james jana jane janet jason javier \
    jean jeff jennifer jenny jessica jill jim joanna joao joe johan johanna john jon jonas \
    jonathan jorge jose joseph josh joshua juan judy julie jurgen justin karen karl katarina kate \
    katherine katie keith kelly ken kenji kevin kim klaus kumar kyle lars laura lauren lea lee \
    lena leo leon li liam linda lisa louis luca lucas lucia lucy luis lukas luke manuel marco \
    marek margaret maria marie mario marta martha martin mary mateo matt matthew maya megan mei \
    melissa mia michael michelle miguel mike mohamed mohammed monica monika muhammad nadia nancy \
    natalia natalie nathan nicholas nick nicolas nicole nina noah noor nora olga oliver olivia \
    omar oscar pablo patricia patrick paul paula pavel pedro peter petra philip pierre piotr pooja \
    priya rachel rafael rahul raj ravi rebecca ricardo richard rita robert roberto rosa ruth ryan \
    sabine sam samantha samuel sandra sanjay sara sarah scott sean sergei sharon simon sofia \
    sophia sophie stefan stephanie stephen steve steven sue susan sven tanya teresa thomas tim \
    timothy tina tom tomas tony uma ursula vera victor vikram walter wei wendy william xavier \
    yuki yusuf zara zoe";

/// Whether `text` starts with such a name, or has one after a title or a comma: `Novak, Ana`.
pub(super) fn has_given_name(text: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| GIVEN_NAMES.split(' ').collect());
    let is_given = |word: &str| {
        let key = if word.is_ascii() { word.to_ascii_lowercase() } else { plain(word) };
        NAMES.contains(key.as_str())
    };
    text.split([',', '.']).take(2).filter_map(|part| part.split_whitespace().next()).any(is_given)
}
