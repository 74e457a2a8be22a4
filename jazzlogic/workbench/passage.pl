:- module(passage,
          [ theory/2,           % +Vocabulary, -Theory
            traits/4,           % +G, +Vocabulary, +Ids, -Traits
            pitch_classes/3     % +G, +Points, -Roots
          ]).

/** <module> What conditions need to know of a grammar G */

%!  theory(+Vocabulary, -Theory) is det.
%
%   Theory is [Descriptions, SharingRules, RoundEndings], all as strings.

theory(V, [Descriptions, Sharing, Round]) :-
    findall([Name, Text],
            ( V:description(Schema, Words), atom_string(Schema, Name), atom_string(Words, Text) ),
            Descriptions),
    findall(Name, ( V:shares_resolution(Rule), atom_string(Rule, Name) ), Sharing),
    findall(Name, ( V:goes_round(Ending), atom_string(Ending, Name) ), Round).

%!  traits(+G, +Vocabulary, +Ids, -Traits) is det.
%
%   For each entry, whether it has a resolution, and its logical form as text.

traits(G, V, Ids, Traits) :-
    maplist(trait(G, V), Ids, Traits).

trait(G, V, Id, [Tension, Text]) :-
    tables:lexical(G, Id, _, Category:Form),
    ( V:tension(Category:Form) -> Tension = true ; Tension = false ),
    G:reduced(Form, Reduced),
    G:form_text(Reduced, Text),
    !.

%!  pitch_classes(+G, +Points, -Roots) is det.

pitch_classes(G, Points, Roots) :-
    maplist(G:pitch_class, Points, Roots).
